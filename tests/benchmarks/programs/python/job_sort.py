numbers, x = [], 1
for _ in range(1_000_000):
    x = x * 48271 % 2147483647
    numbers.append(x)
numbers.sort()
digest = 0
for number in numbers:
    digest = (digest * 31 + number) % 1_000_000_007
close = 0
for index in range(1, len(numbers)):
    if numbers[index] - numbers[index - 1] < 1000:
        close += 1
print(digest, close)
