# Writes what YARD finds in each file to catalogue.json. YARD parses the files, and runs none.
require "json"
require "yard"

YARD::Logger.instance.level = YARD::Logger::FATAL

def text(comment) = comment.to_s.gsub(/^(\s*)\\(?=\\*(@|\(see ))/, '\1')

def types(tag) = Array(tag&.types).join(" | ")

def visible?(object) = object.visibility == :public && !object.has_tag?(:private)

# A method of a module or a class itself, or one at the top level.
def function?(method) = method.scope == :class || method.namespace.root?

def parameter_list(method)
  written = method.parameters.map do |name, default|
    [name, default].compact.join(name.end_with?(":") ? " " : " = ")
  end
  "(#{written.join(", ")})"
end

def signature(method)
  parameters = method.parameters.map do |name, _default|
    bare = name.delete("*&:")
    tag = method.tags(:param).find { |each| each.name == bare }
    {name: bare, type: types(tag), description: text(tag&.text), by_name: name.end_with?(":")}
  end
  result = types(method.tag(:return))
  call = method.namespace.root? ? method.name : "#{method.namespace.path}.#{method.name}"
  {text: "#{call}#{parameter_list(method)}#{" -> #{result}" unless result.empty?}", parameters:, result:}
end

# Several modules of one file may have a function of the same name.
def function(name, methods)
  first = methods.first
  {
    name:,
    comment: text(first.docstring),
    signatures: methods.map { |method| signature(method) },
    returns: text(first.tag(:return)&.text),
    failures: first.tags(:raise).map { |tag| {type: types(tag), description: text(tag.text)} },
  }
end

def type(object)
  own = object.meths(inherited: false, included: false, scope: :instance).select { |each| visible?(each) }
  fields, methods = own.reject(&:writer?).partition(&:reader?)
  is_record = object.constants(inherited: false).any? { |constant| constant.name == :SHAPES_ }
  parent = is_record ? "Data" : object.superclass&.path
  {
    name: object.name,
    declaration: "class #{object.path}#{" < #{parent}" unless [nil, "Object"].include?(parent)}",
    comment: text(object.docstring),
    members: fields.map do |field|
      tag = field.tag(:return)
      {name: field.name, type: types(tag), description: text(tag&.text.to_s.empty? ? field.docstring : tag.text)}
    end,
    methods: (is_record ? [] : methods).map do |method|
      {name: "#{method.constructor? ? "new" : method.name}#{parameter_list(method)}", description: text(method.docstring.summary)}
    end,
  }
end

catalogue = ARGV.map do |file|
  YARD::Registry.clear
  YARD.parse_string(File.read(file, encoding: "BOM|UTF-8"))
  found = YARD::Registry.all.select { |each| visible?(each) && (each.namespace.root? || !each.namespace.has_tag?(:private)) }
  methods = found.select { |each| each.type == :method && function?(each) }
  {
    comment: text(found.select { |each| each.type == :module }.map(&:docstring).find { |each| !each.empty? }),
    functions: methods.group_by(&:name).map { |name, group| function(name, group) },
    types: found.select { |each| each.type == :class }.map { |each| type(each) },
  }
end
File.write("catalogue.json", JSON.generate(catalogue))
