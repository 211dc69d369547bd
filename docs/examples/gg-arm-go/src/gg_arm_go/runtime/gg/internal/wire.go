// Package wire carries calls to the host.
package wire

import (
	"encoding/json"
	"gg"
	"maps"
	"reflect"
	"runtime"
	"strings"
)

//go:wasmimport gg call
func call(name string, json string) int32

//go:wasmimport gg take
func take(destination *byte)

// Call runs an operation, and decodes its result. Options is a slice of structs, or nil.
func Call(operation string, result any, options any, required map[string]any) error {
	arguments := plain(reflect.ValueOf(required)).(map[string]any)
	given, _ := plain(reflect.ValueOf(options)).([]any)
	for _, each := range given {
		maps.Copy(arguments, each.(map[string]any))
	}
	request, err := json.Marshal(arguments)
	if err != nil {
		text := "`" + operation + "` failed (invalid-argument): " + err.Error()
		return &gg.ApiError{Operation: operation, Code: "invalid-argument", Message: err.Error(), Text: text}
	}
	buffer := make([]byte, call(operation, string(request)))
	take(&buffer[0])
	reply := struct {
		Ok    any
		Error *gg.ApiError
	}{Ok: result}
	if err := json.Unmarshal(buffer, &reply); err != nil {
		return err
	}
	if reply.Error != nil {
		return reply.Error
	}
	return nil
}

// plain makes nil slices and maps empty, where encoding/json would send null, and drops absent fields.
func plain(value reflect.Value) any {
	if !value.IsValid() {
		return nil
	}
	switch own := value.Interface().(type) {
	case json.Marshaler, []byte:
		return own
	}
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return plain(value.Elem())
	case reflect.Func:
		// A function stands for its documentation key: "gg/files.Tree" for "gg.files.Tree".
		name := runtime.FuncForPC(value.Pointer()).Name()
		return strings.NewReplacer("gg/", "gg.", "lib/", "", "_.", ".").Replace(name)
	case reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = plain(value.Index(i))
		}
		return items
	case reflect.Map:
		if value.Type().Key().Kind() == reflect.String {
			entries := map[string]any{}
			for key, each := range value.Seq2() {
				entries[key.String()] = plain(each)
			}
			return entries
		}
	case reflect.Struct:
		if strings.HasPrefix(value.Type().PkgPath(), "gg/") {
			fields := map[string]any{}
			for field, each := range value.Fields() {
				if each.Kind() != reflect.Pointer || !each.IsNil() {
					fields[field.Tag.Get("json")] = plain(each)
				}
			}
			return fields
		}
	}
	return value.Interface()
}
