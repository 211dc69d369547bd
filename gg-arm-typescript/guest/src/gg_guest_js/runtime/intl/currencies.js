// How American English writes each currency.

const SIGNS = {
  AUD: "A$", BRL: "R$", CAD: "CA$", CNY: "CN¥", EUR: "€", GBP: "£", HKD: "HK$", ILS: "₪", INR: "₹", JPY: "¥",
  KRW: "₩", MXN: "MX$", NZD: "NZ$", PHP: "₱", TWD: "NT$", USD: "$", VND: "₫", XAF: "FCFA", XCD: "EC$",
  XCG: "Cg.", XOF: "F\u202fCFA", XPF: "CFPF", XXX: "¤",
};
/** The currencies that do not have two digits after the point. */
const BY_DIGITS = {
  0: `ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF
      MGA MGF MMK MRO PKR PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD`,
  3: "BHD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

export function currencyOf(given) {
  if (given === undefined) throw new TypeError("Currency code is required with currency style.");
  if (!/^[a-z]{3}$/i.test(given)) throw new RangeError(`Invalid currency code : ${given}`);
  const code = given.toUpperCase();
  const digits = Object.keys(BY_DIGITS).find((count) => BY_DIGITS[count].includes(code)) ?? 2;
  return { sign: SIGNS[code] ?? code, digits: Number(digits) };
}
