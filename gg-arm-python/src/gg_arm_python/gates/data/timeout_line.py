import gg


def count(number):
    while number >= 0: number = (number + 1) % 1000  # FAULT


gg.views.open_text("before", "the fault")
count(0)  # CALLER
