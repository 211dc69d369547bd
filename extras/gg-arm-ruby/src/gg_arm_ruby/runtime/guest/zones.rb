# frozen_string_literal: true

# WASI's C library has no time zones. It would ignore TZ, and give UTC as if it were local time.
ENV.singleton_class.prepend(Module.new do
  refuse = lambda do |name, zone|
    next if name != "TZ" || zone.nil? || zone.match?(%r{\A(:?(Etc/)?(UTC|GMT)0?)?\z})

    raise NotImplementedError, "TZ=#{zone} cannot be set: there is only UTC, and fixed offsets " \
                               'such as time.getlocal("+01:00")'
  end

  %i[[]= store].each do |method|
    define_method(method) do |name, value|
      refuse.call(name, value)
      super(name, value)
    end
  end

  %i[update merge! replace].each do |method|
    define_method(method) do |*hashes, &block|
      hashes.each { |hash| refuse.call("TZ", hash.to_hash["TZ"]) }
      super(*hashes, &block)
    end
  end
end)
