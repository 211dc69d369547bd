# frozen_string_literal: true

# Holds what every module of the SDK shares.
module GG
  # The error of every failed call to gg.
  class ApiError < StandardError
    # @return [String] The operation that failed, such as "files.read_file".
    attr_reader :operation
    # @return [String] Why it failed, such as "not-found".
    attr_reader :code

    def initialize(message = nil, operation: nil, code: nil)
      super(message)
      @operation = operation
      @code = code
    end
  end

  # @private
  module Wire_
    module_function

    # A shape says where a result has records: a record's class, `[shape]` or `{each: shape}`.
    def call(operation, arguments, shape = nil)
      reply = GGRuntime.ask(operation, plain(arguments))
      return shaped(reply["ok"], shape) unless (error = reply["error"])

      raise ApiError.new(error["text"], operation: error["operation"], code: error["code"])
    rescue ::JSON::GeneratorError => error
      text = "`#{operation[/\w+\z/]}` failed (invalid-argument): #{error.message}"
      raise ApiError.new(text, operation: operation, code: "invalid-argument"), cause: nil
    end

    def plain(value)
      case value
      when ::Data, ::Struct then plain(value.to_h.transform_keys { |name| name.to_s.chomp("_") })
      when ::Hash then value.transform_values { |each| plain(each) }
      when ::Array, ::Set then value.map { |each| plain(each) }
      when ::Method then key_of(value)
      when ::String then value.encoding == Encoding::BINARY ? value.dup.force_encoding(Encoding::UTF_8) : value
      else value
      end
    end

    # A method stands for its documentation key, which its file gives: "gg.files.tree".
    def key_of(method)
      file = method.source_location&.first.to_s.delete_suffix(".rb")
      "#{file.delete_prefix("lib/").tr("/", ".")}.#{method.name}"
    end

    def shaped(value, shape)
      return value if value.nil? || shape.nil?

      case shape
      when ::Array then value.map { |each| shaped(each, shape.first) }
      when ::Hash then value.transform_values { |each| shaped(each, shape[:each]) }
      else shape.new(**shape.members.to_h { |name| [name, shaped(value[name.to_s.chomp("_")], shape::SHAPES_[name])] })
      end
    end
  end
end
