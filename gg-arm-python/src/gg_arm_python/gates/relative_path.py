import gg

with open("folder/note.txt") as file:
    gg.views.open_text("relative", file.read())
