# Runs one program. Everything above `GGRuntime.main` happens before gg has a program to give.
require "js.so"
require "json"

module GGRuntime
  HOST = Object.send(:remove_const, :JS)
  PROGRAM = "program.rb"
  MAX_CAUSES = 8
  MAX_FRAMES = 20_000
  @exit_handlers = []

  class << self
    attr_reader :exit_handlers

    # Makes a call, and returns its reply. JSON is named in full, in case a program has its own.
    def ask(operation, arguments = {})
      text = HOST.eval("#{operation} #{::JSON.generate(arguments, max_nesting: false)}").to_s
      ::JSON.parse(text.force_encoding(Encoding::UTF_8), max_nesting: false)
    end

    def resource(name) = ask("guest.resource", {name:})["ok"]

    def compile(path) = RubyVM::InstructionSequence.compile(resource(path), path, path)

    # Loads the SDK's or a code module's file. Returns nil if the feature is neither.
    def require_own(feature)
      path = "#{feature.to_s.delete_suffix(".rb")}.rb"
      return unless path.match?(%r{\A(gg\.rb\z|gg/|lib/)})
      return false if $LOADED_FEATURES.include?(path)
      return unless resource(path)

      $LOADED_FEATURES << path
      compile(path).eval
      true
    end

    def main
      $stderr.sync = true
      workspace = ask("guest.workspace")["ok"]
      Dir.chdir(workspace) if workspace
      $0 = PROGRAM
      checked = resource("check")
      begin
        code = compile(checked || PROGRAM)
      rescue SyntaxError => error
        return ask("feedback.report-error", {kind: "syntax", text: text_of(error.message)})
      end
      return if checked

      failure = attempt { code.eval }
      failure = attempt(&exit_handlers.pop) || failure until exit_handlers.empty?
      STDOUT.flush unless STDOUT.closed?
      case failure
      when SystemExit then ask("guest.exit", {status: failure.status})
      when Exception then report(failure)
      end
    end

    private

    def attempt
      yield
      nil
    rescue Exception => error
      error
    end

    def report(error)
      if LoadError === error && error.path
        network = error.path.match?(/\A(socket|openssl)\b/)
        ask("guest.refused", network ? {kind: "network", subject: ""} : {kind: "package", subject: error.path})
      end
      chain = Enumerator.produce(error) { it.cause or raise StopIteration }.first(MAX_CAUSES)
      ask("feedback.report-error", {kind: kind_of(error), errors: chain.map { describe(it) }})
    end

    def kind_of(error)
      return "api" if defined?(GG::ApiError) && GG::ApiError === error
      return "memory" if NoMemoryError === error

      in_module = NoMethodError === error && (error.receiver rescue nil).instance_of?(Module)
      in_module || error.instance_of?(NameError) || LoadError === error ? "unknown-name" : "throw"
    end

    def describe(error)
      # A script's backtrace would not end in this file's frames, nor call the top level "compiled".
      frames = (error.backtrace || []).dup
      frames.pop until frames.last.start_with?(__FILE__) if frames.any? { it.start_with?(__FILE__) }
      frames.pop while frames.last&.start_with?(__FILE__)
      frames = frames.first(MAX_FRAMES).map { text_of(it).sub("<compiled>'", "<main>'") }
      {text: text_of(error.detailed_message(highlight: false)), frames:}
    end

    def text_of(text) = text.to_s.dup.force_encoding(Encoding::UTF_8).scrub
  end
end

module Kernel
  private

  alias require_library require

  def require(feature)
    own = GGRuntime.require_own(feature)
    own.nil? ? require_library(feature) : own
  end

  # A program that starts a process still gets Ruby's own error. The model is also told why.
  {system: "system", spawn: "spawn", exec: "exec", "`": "backquote"}.each do |name, spelled|
    alias_method "refused_#{spelled}", name
    define_method(name) do |*words, **options|
      GGRuntime.ask("guest.refused", {kind: "process", subject: words.grep(String).join(" ")})
      __send__("refused_#{spelled}", *words, **options)
    end
    private name, "refused_#{spelled}"
  end

  # Ruby runs its own handlers only when a process ends, and this is not one.
  def at_exit(&handler) = GGRuntime.exit_handlers.push(handler).last
end

GGRuntime.main
