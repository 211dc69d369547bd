require "yaml"
settings = YAML.safe_load("name: app\nports: [80, 443]\nnested:\n  enabled: true\n")
p settings
puts settings.to_yaml
