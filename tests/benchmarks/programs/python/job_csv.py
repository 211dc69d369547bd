from collections import defaultdict

totals = defaultdict(int)
with open("sales.csv") as file:
    for line in file:
        fields = line.split(",")
        totals[fields[2]] += int(fields[4]) * int(fields[5])
print(len(totals), sum(totals.values()))
