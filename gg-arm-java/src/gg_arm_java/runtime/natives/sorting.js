// Strings and boxed numbers in their natural order are sorted by the engine. Any stable sort gives them the same
// order, and no code of the program's runs meanwhile. All else is left to the JDK.

import { original } from "../linker.js";

const { slice } = Array.prototype;
const NATURAL_ORDER = "java.util.Comparators$NaturalOrderComparator";
const BY_NATURE = "sort(Object[],int,int,Object[],int,int)";
const BY_COMPARATOR = "sort(Object[],int,int,java.util.Comparator,Object[],int,int)";
const byDifference = (a, b) => a.value_n - b.value_n;
const COMPARISONS = {
  __proto__: null,
  // With no comparison, the engine orders strings by their UTF-16 units, as Java does.
  "java.lang.String": undefined,
  "java.lang.Integer": byDifference,
  "java.lang.Double": byDifference,
  "java.lang.Long": (a, b) => (a.value_j < b.value_j ? -1 : +(a.value_j > b.value_j)),
};

const jdkByNature = original("java.util.ComparableTimSort", BY_NATURE);
const jdkByComparator = original("java.util.TimSort", BY_COMPARATOR);

/** Java orders NaN and -0.0 in ways that a difference cannot. */
const isOrdinary = ({ value_n: value }) => value === value && !Object.is(value, -0);

/** Returns whether it could sort the range. */
function sortInEngine(array, from, to) {
  const type = from < to && array[from]?.$type;
  if (!type || !(type.name in COMPARISONS)) return false;
  const items = slice.call(array, from, to);
  if (!items.every((item) => item?.$type === type)) return false;
  if (type.name === "java.lang.Double" && !items.every(isOrdinary)) return false;
  items.sort(COMPARISONS[type.name]);
  for (let i = from; i < to; i++) array[i] = items[i - from];
  return true;
}

export default {
  "java.util.ComparableTimSort": {
    [BY_NATURE](array, from, to, ...rest) {
      if (!sortInEngine(array, from, to)) jdkByNature(undefined, array, from, to, ...rest);
    },
  },
  "java.util.TimSort": {
    [BY_COMPARATOR](array, from, to, comparator, ...rest) {
      if (comparator.$type.name !== NATURAL_ORDER || !sortInEngine(array, from, to))
        jdkByComparator(undefined, array, from, to, comparator, ...rest);
    },
  },
};
