// Reader sends the host what go/doc finds in each package that the resource "" names.
package main

import (
	"gg/internal/wire"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/printer"
	"go/token"
	"go/types"
	"path"
	"strings"
)

type object = map[string]any

var files = token.NewFileSet()

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func resource(name string) (text string) {
	check(wire.Call("guest.resource", &text, nil, object{"name": name}))
	return text
}

func members(list *ast.FieldList) (found []object) {
	for _, field := range list.List {
		for _, name := range field.Names {
			about := strings.TrimSpace(field.Doc.Text() + field.Comment.Text())
			found = append(found, object{"name": name.Name, "type": types.ExprString(field.Type), "description": about})
		}
	}
	return found
}

// declaration prints a node on one line. With no positions, the printer keeps no line breaks.
func declaration(node any) string {
	var text strings.Builder
	check(printer.Fprint(&text, token.NewFileSet(), node))
	return text.String()
}

func function(f *doc.Func) object {
	text := declaration(&ast.FuncDecl{Recv: f.Decl.Recv, Name: f.Decl.Name, Type: f.Decl.Type})
	result := ""
	if results := f.Decl.Type.Results; results != nil {
		result = types.ExprString(results.List[0].Type)
	}
	// The SDK names its result only so that it can decode into it.
	text = strings.NewReplacer("(result_ ", "(", ", _ error)", ", error)").Replace(text)
	signature := object{"text": text, "parameters": members(f.Decl.Type.Params), "result": result}
	return object{"name": f.Name, "comment": f.Doc, "signatures": []object{signature}}
}

func namedType(t *doc.Type) object {
	spec := t.Decl.Specs[0].(*ast.TypeSpec)
	kind := types.ExprString(spec.Type)
	var fields, methods []object
	if record, ok := spec.Type.(*ast.StructType); ok {
		kind, fields = "struct", members(record.Fields)
	}
	for _, constants := range t.Consts {
		for _, name := range constants.Names {
			fields = append(fields, object{"name": name, "description": strings.TrimSpace(constants.Doc)})
		}
	}
	for _, method := range t.Methods {
		methods = append(methods, object{"name": method.Name, "type": types.ExprString(method.Decl.Type), "description": strings.TrimSpace(method.Doc)})
	}
	return object{"name": t.Name, "comment": t.Doc, "declaration": "type " + t.Name + " " + kind, "members": fields, "methods": methods}
}

func main() {
	for _, importPath := range strings.Fields(resource("")) {
		file, err := parser.ParseFile(files, importPath+".go", resource(importPath), parser.ParseComments)
		check(err)
		found, err := doc.NewFromFiles(files, []*ast.File{file}, importPath)
		check(err)
		var functions, declared []object
		for _, t := range found.Types {
			// go/doc files a function under the type that it returns.
			found.Funcs = append(found.Funcs, t.Funcs...)
			declared = append(declared, namedType(t))
		}
		for _, f := range found.Funcs {
			functions = append(functions, function(f))
		}
		name, line := path.Base(importPath), `import "`+importPath+`"`
		if found.Name != name {
			line = `import ` + name + ` "` + importPath + `"`
		}
		check(wire.Call("tool.result", nil, nil, object{
			"path": name, "import_line": line, "comment": found.Doc, "functions": functions, "types": declared,
		}))
	}
}
