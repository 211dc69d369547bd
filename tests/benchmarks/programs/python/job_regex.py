import re

pattern = re.compile(r"T(\d\d):\d\d:\d\dZ,region(\d+),")
total = 0
with open("sales.csv") as file:
    for line in file:
        if found := pattern.search(line):
            total += int(found[1]) + int(found[2])
print(total)
