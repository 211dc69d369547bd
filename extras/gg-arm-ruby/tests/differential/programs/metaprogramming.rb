class Settings
  %i[host port].each { |name| define_method(name) { "the #{name}" } }
  def method_missing(name, *) = name.end_with?("?") ? false : super
  def respond_to_missing?(name, _) = name.end_with?("?")
end
p Settings.new.public_send(:port), Settings.new.debug?, Settings.instance_methods(false).sort
