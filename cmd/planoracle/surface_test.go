package main

// This file lists what other programs can use of some Go packages, one fact to a line. A change that can break such a
// program takes a line away, and a compatible one can only add lines. The rules are those of golang.org/x/exp/apidiff,
// which cannot serve here: it knows nothing of JSON names, and stores its baseline in the compiler's binary format.

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

const modulePath = "github.com/planoracle/planoracle/"

// unnamedMark stands before one of our types that other programs can reach, but have no name for.
const unnamedMark = "unnamed:"

var loadModule = sync.OnceValues(func() ([]*packages.Package, error) {
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	// ./... leaves testdata out.
	return packages.Load(&packages.Config{Mode: mode, Dir: "../.."}, "./...", "./testdata/boundary", "./testdata/brute", "./testdata/sample", "./testdata/schemas")
})

// modulePackages returns every package of the module, type-checked, without its tests.
func modulePackages(t *testing.T) []*packages.Package {
	t.Helper()
	all, err := loadModule()
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(all))
	return all
}

// folderOf returns where a package of ours lies in the module.
func folderOf(p *types.Package) string {
	return strings.TrimPrefix(p.Path(), modulePath)
}

func isOurs(object types.Object) bool {
	return object.Pkg() != nil && strings.HasPrefix(object.Pkg().Path(), modulePath)
}

// isPublic reports whether the promise covers a package.
func isPublic(p *types.Package) bool {
	folders := strings.Split(folderOf(p), "/")
	return (folders[0] == "model" || folders[0] == "oracle") && !slices.Contains(folders, "internal")
}

// exportedObjects returns the exported names of those packages that are public.
func exportedObjects(all []*types.Package) []types.Object {
	var objects []types.Object
	for _, p := range all {
		for _, name := range p.Scope().Names() {
			object := p.Scope().Lookup(name)
			if isPublic(p) && object.Exported() {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func typesOf(loaded []*packages.Package) []*types.Package {
	var all []*types.Package
	for _, p := range loaded {
		all = append(all, p.Types)
	}
	return all
}

// A surface is what other programs can use.
type surface struct {
	lines []string
	// implied holds weaker facts that follow from the lines. They keep a promise, and need not be listed.
	implied []string
}

// lacks returns the promised lines that no longer hold.
func (s surface) lacks(promised []string) []string {
	return without(promised, slices.Concat(s.lines, s.implied))
}

// adds returns the lines that are not promised yet.
func (s surface) adds(promised []string) []string {
	return without(s.lines, promised)
}

func without(lines, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(unwanted, line) })
}

// goSurface lists the public packages. A type goes by its public name, wherever it is declared.
func goSurface(all []*types.Package, promised []string) surface {
	objects := exportedObjects(all)
	l := lister{names: publicNames(objects, promised)}
	for _, object := range objects {
		l.home = object.Pkg()
		l.object(object)
	}
	return l.found
}

// publicNames returns the names of defined types. Of two for one type, the one that it was promised under comes first.
func publicNames(objects []types.Object, promised []string) []*types.TypeName {
	var old, recent []*types.TypeName
	for _, object := range objects {
		name, ok := object.(*types.TypeName)
		if !ok {
			continue
		}
		start := folderOf(name.Pkg()) + " type " + name.Name()
		wasPromised := slices.ContainsFunc(promised, func(line string) bool {
			return strings.HasPrefix(line, start+" ") || strings.HasPrefix(line, start+"[")
		})
		if wasPromised {
			old = append(old, name)
		} else {
			recent = append(recent, name)
		}
	}
	return slices.Concat(old, recent)
}

func typeParams(name *types.TypeName) *types.TypeParamList {
	return name.Type().(interface{ TypeParams() *types.TypeParamList }).TypeParams()
}

// standsFor reports whether a name stands for the type or, if it is generic, for every instance of it.
func standsFor(name *types.TypeName, t *types.Named) bool {
	named, ok := types.Unalias(name.Type()).(*types.Named)
	if !ok {
		return false
	}
	params := typeParams(name)
	if params.Len() == 0 {
		return types.Identical(named, t)
	}
	// A generic alias must hand on its parameters as they are.
	for i := range named.TypeArgs().Len() {
		if i >= params.Len() || named.TypeArgs().At(i) != params.At(i) {
			return false
		}
	}
	return named.Origin() == t.Origin()
}

type lister struct {
	names []*types.TypeName
	home  *types.Package // the package being listed
	found surface
}

func (l *lister) add(words ...string) {
	l.found.lines = append(l.found.lines, l.line(words))
}

func (l *lister) imply(words ...string) {
	l.found.implied = append(l.found.implied, l.line(words))
}

func (l *lister) line(words []string) string {
	return strings.TrimSpace(folderOf(l.home) + " " + strings.Join(words, " "))
}

func (l *lister) object(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		l.add("const", object.Name(), l.spell(object.Type()), "=", object.Val().ExactString())
	case *types.Var:
		l.add("var", object.Name(), l.spell(object.Type()))
	case *types.Func:
		l.add("func", object.Name()+l.signature(object.Signature()))
	case *types.TypeName:
		l.declaredType(object)
	}
}

func (l *lister) declaredType(name *types.TypeName) {
	head := name.Name() + l.constraints(typeParams(name))
	named, ok := types.Unalias(name.Type()).(*types.Named)
	if !ok || l.nameOf(named) != name {
		l.add("alias", head, "=", l.spell(types.Unalias(name.Type())))
		return
	}
	if _, ok := named.Underlying().(*types.Struct); ok {
		l.add("type", head, "struct")
		l.fields(name.Name(), named)
	} else {
		l.add("type", head, l.spell(named.Underlying()))
	}
	if isComparable(named) {
		l.add("comparable", name.Name())
	}
	l.methods(name.Name(), named)
}

// isComparable reports whether == works on a type; on a generic one, whether it does with comparable arguments.
func isComparable(t *types.Named) bool {
	if t.TypeParams().Len() == 0 || t.TypeArgs().Len() > 0 && !hasTypeParam(t.TypeArgs()) {
		return types.Comparable(t)
	}
	arguments := slices.Repeat([]types.Type{types.Typ[types.Int]}, t.TypeParams().Len())
	instance, err := types.Instantiate(nil, t.Origin(), arguments, false)
	return err == nil && types.Comparable(instance)
}

func hasTypeParam(arguments *types.TypeList) bool {
	for argument := range arguments.Types() {
		if _, ok := argument.(*types.TypeParam); ok {
			return true
		}
	}
	return false
}

// fields lists what a selector can reach. A promoted field is the weaker fact, as a composite literal cannot name it.
func (l *lister) fields(owner string, t *types.Named) {
	for field, tag := range fieldTags(t) {
		selected, path, _ := types.LookupFieldOrMethod(t, true, nil, field.Name())
		if !field.Exported() || selected != field {
			continue
		}
		fact := owner + "." + field.Name() + " " + l.spell(field.Type())
		if field.Embedded() {
			fact += " embedded"
		}
		if len(path) == 1 {
			l.add("field", fact, jsonName(tag))
			l.imply("promoted", fact, jsonName(tag))
		} else {
			l.add("promoted", fact, jsonName(tag))
		}
	}
}

// fieldTags returns the fields of a struct, and of all that it embeds at any depth, with their tags.
func fieldTags(t types.Type) map[*types.Var]string {
	tags := map[*types.Var]string{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		structure := structOf(t)
		for i := 0; structure != nil && i < structure.NumFields(); i++ {
			field := structure.Field(i)
			_, seen := tags[field]
			tags[field] = structure.Tag(i)
			if field.Embedded() && !seen {
				visit(field.Type())
			}
		}
	}
	visit(t)
	return tags
}

// structOf returns the struct that a type is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structure, _ := t.Underlying().(*types.Struct)
	return structure
}

// jsonName returns a tag's JSON name, with the options that change how a value is written.
func jsonName(tag string) string {
	parts := strings.Split(reflect.StructTag(tag).Get("json"), ",")
	options := without(parts[1:], []string{"omitempty", "omitzero"})
	if parts[0] == "" && len(options) == 0 {
		return ""
	}
	return "json:" + strings.Join(append(parts[:1], options...), ",")
}

// methods lists a type's methods, the promoted ones too. One that needs a pointer is the weaker fact.
func (l *lister) methods(owner string, t *types.Named) {
	onValue := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !method.Obj().Exported() {
			continue
		}
		fact := owner + "." + method.Obj().Name() + l.signature(method.Type().(*types.Signature))
		if onValue.Lookup(nil, method.Obj().Name()) != nil {
			l.add("method", fact)
			l.imply("method", "*"+fact)
		} else {
			l.add("method", "*"+fact)
		}
	}
}

// nameOf returns the public name of one of our types, or nil.
func (l *lister) nameOf(t *types.Named) *types.TypeName {
	for _, name := range l.names {
		if isOurs(t.Obj()) && standsFor(name, t) {
			return name
		}
	}
	return nil
}

// spell writes a type with nothing that a caller cannot depend on: no name of a parameter, and no internal package.
func (l *lister) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		// Other modules keep their names, but may move the types behind them.
		if t.Obj().Pkg() != nil && !isOurs(t.Obj()) {
			return t.Obj().Pkg().Path() + "." + t.Obj().Name() + l.arguments(t.TypeArgs())
		}
		return l.spell(t.Rhs())
	case *types.Named:
		return l.named(t)
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // byte is uint8
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index())
	case *types.Pointer:
		return "*" + l.spell(t.Elem())
	case *types.Slice:
		return "[]" + l.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", l.spell(t.Key()), l.spell(t.Elem()))
	case *types.Chan:
		keywords := [...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}
		return keywords[t.Dir()] + " " + l.spell(t.Elem())
	case *types.Signature:
		return "func" + l.signature(t)
	case *types.Struct:
		return l.structLiteral(t)
	case *types.Interface:
		return l.interfaceLiteral(t)
	case *types.Union:
		return l.union(t)
	}
	return t.String()
}

func (l *lister) named(t *types.Named) string {
	name := l.nameOf(t)
	switch {
	case name == nil && isOurs(t.Obj()):
		return unnamedMark + t.String()
	case name == nil && t.Obj().Pkg() == nil:
		return t.Obj().Name()
	case name == nil:
		return t.Obj().Pkg().Path() + "." + t.Obj().Name() + l.arguments(t.TypeArgs())
	}
	text := name.Name()
	if name.Pkg() != l.home {
		text = folderOf(name.Pkg()) + "." + text
	}
	if typeParams(name).Len() > 0 {
		text += l.arguments(t.TypeArgs())
	}
	return text
}

func (l *lister) arguments(list *types.TypeList) string {
	var parts []string
	for argument := range list.Types() {
		parts = append(parts, l.spell(argument))
	}
	return bracketed(parts)
}

func (l *lister) constraints(list *types.TypeParamList) string {
	var parts []string
	for param := range list.TypeParams() {
		parts = append(parts, l.spell(param)+" "+l.spell(param.Constraint()))
	}
	return bracketed(parts)
}

func bracketed(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (l *lister) signature(s *types.Signature) string {
	params := l.tuple(s.Params())
	if s.Variadic() {
		last := len(params) - 1
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := l.constraints(s.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	if s.Results().Len() > 0 {
		text += " (" + strings.Join(l.tuple(s.Results()), ", ") + ")"
	}
	return text
}

func (l *lister) tuple(tuple *types.Tuple) []string {
	var parts []string
	for variable := range tuple.Variables() {
		parts = append(parts, l.spell(variable.Type()))
	}
	return parts
}

func (l *lister) structLiteral(t *types.Struct) string {
	var parts []string
	for i := range t.NumFields() {
		field := t.Field(i)
		parts = append(parts, strings.TrimSpace(field.Name()+" "+l.spell(field.Type())+" "+t.Tag(i)))
	}
	return "struct{" + strings.Join(parts, "; ") + "}"
}

// interfaceLiteral writes all methods on one line, since one more breaks the types that implement the interface.
func (l *lister) interfaceLiteral(t *types.Interface) string {
	if t.Empty() {
		return "any"
	}
	var parts []string
	for method := range t.Methods() {
		parts = append(parts, method.Name()+l.signature(method.Signature()))
	}
	if !t.IsMethodSet() {
		for embedded := range t.EmbeddedTypes() {
			parts = append(parts, l.spell(embedded))
		}
	}
	return "interface{" + strings.Join(parts, "; ") + "}"
}

func (l *lister) union(t *types.Union) string {
	var parts []string
	for term := range t.Terms() {
		if term.Tilde() {
			parts = append(parts, "~"+l.spell(term.Type()))
		} else {
			parts = append(parts, l.spell(term.Type()))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " | ")
}
