package tablegen

import (
	"slices"
	"strconv"
	"strings"
)

// repr returns v in TableGen's syntax. A def is spelled out, and defs within v are named.
func (e *evaluator) repr(x expr, v Value) Value {
	w := valueWriter{e: e, x: x}
	if v.kind == Def {
		w.record(v.record)
	} else {
		w.value(v)
	}
	return stringValue(w.text.String())
}

type valueWriter struct {
	e    *evaluator
	x    expr
	text strings.Builder
}

func (w *valueWriter) write(texts ...string) {
	for _, text := range texts {
		w.e.spend(w.x.span(), len(text), 4)
		w.text.WriteString(text)
	}
}

func (w *valueWriter) record(r *Record) {
	w.write(r.Name, " {")
	if supers := r.Superclasses(); len(supers) > 0 {
		w.write("\t// ", strings.Join(supers, " "))
	}
	w.write("\n")
	for i, f := range r.body.fields {
		v, typeName := w.e.field(r, i), f.typ.String()
		if v.isCode {
			typeName = "code"
		}
		w.write("  ", typeName, " ", f.name, " = ")
		w.value(v)
		w.write(";\n")
	}
	w.write("}\n")
}

func (w *valueWriter) value(v Value) {
	w.e.enter(w.x)
	defer w.e.leave()
	switch v.kind {
	case Unset:
		w.write("?")
	case Bit, Int:
		w.write(strconv.FormatInt(v.number, 10))
	case Bits:
		bits := slices.Clone(v.items)
		slices.Reverse(bits)
		w.items("{ ", bits, nil, " }")
	case String:
		if v.isCode {
			w.write("[{", v.text, "}]")
		} else {
			w.write(`"`, v.text, `"`)
		}
	case List:
		w.items("[", v.items, nil, "]")
	case Def:
		w.write(v.record.Name)
	case Dag:
		w.write("(")
		w.value(defValue(v.record))
		w.name(v.text)
		w.items(" "[:min(1, len(v.items))], v.items, v.names, ")")
	}
}

func (w *valueWriter) items(opener string, items []Value, names []string, closer string) {
	w.write(opener)
	for i, item := range items {
		if i > 0 {
			w.write(", ")
		}
		w.value(item)
		if names != nil {
			w.name(names[i])
		}
	}
	w.write(closer)
}

func (w *valueWriter) name(name string) {
	if name != "" {
		w.write(":$", name)
	}
}
