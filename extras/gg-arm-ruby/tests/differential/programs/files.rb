require "pathname"
p File.readlines("notes/list.txt", chomp: true), Dir.glob("**/*.txt"), File.size("notes/list.txt")
p Pathname("notes").children.map(&:extname), File.exist?("gone"), (File.read("gone") rescue $!.class)
