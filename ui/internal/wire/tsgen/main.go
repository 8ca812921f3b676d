// Command tsgen writes the structs and string constants of a Go package as
// TypeScript. A field's `ts` tag replaces its type.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: tsgen DIR OUT.ts")
	}
	paths, err := filepath.Glob(filepath.Join(os.Args[1], "*.go"))
	if err != nil {
		log.Fatal(err)
	}
	var out strings.Builder
	out.WriteString("// Code generated from ui/internal/wire by `task generate`. DO NOT EDIT.\n")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok {
				out.WriteString("\n" + comment("", decl.Doc) + declaration(decl.Specs[0]))
			}
		}
	}
	if err := os.WriteFile(os.Args[2], []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func declaration(spec ast.Spec) string {
	if constant, ok := spec.(*ast.ValueSpec); ok {
		return fmt.Sprintf("export const %s = %s;\n", constant.Names[0], types.ExprString(constant.Values[0]))
	}
	named := spec.(*ast.TypeSpec)
	text := fmt.Sprintf("export interface %s {\n", named.Name)
	for _, field := range named.Type.(*ast.StructType).Fields.List {
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		name, optional := strings.CutSuffix(tag.Get("json"), ",omitempty")
		if optional {
			name += "?"
		}
		typ, ok := tag.Lookup("ts")
		if !ok {
			typ = typeScript(field.Type)
		}
		text += comment("  ", field.Doc) + fmt.Sprintf("  %s: %s;\n", name, typ)
	}
	return text + "}\n"
}

func typeScript(expr ast.Expr) string {
	switch t := expr.(type) {
	case *ast.StarExpr:
		return typeScript(t.X) + " | null"
	case *ast.ArrayType:
		if t.Len != nil && types.ExprString(t.Len) == "2" {
			return fmt.Sprintf("[%[1]s, %[1]s]", typeScript(t.Elt))
		}
		return typeScript(t.Elt) + "[]"
	}
	switch name := types.ExprString(expr); name {
	case "bool":
		return "boolean"
	case "int", "int64", "uint64", "float64":
		return "number"
	default:
		return name
	}
}

func comment(indent string, doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	text := strings.ReplaceAll(strings.TrimSpace(doc.Text()), "\n", "\n"+indent+" * ")
	return indent + "/** " + text + " */\n"
}
