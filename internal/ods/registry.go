package ods

// A Registry is an immutable set of definitions. It is safe for concurrent use.
// A look-up gives nil for an unknown name, and the same pointer each time for a known one.
type Registry struct {
	dialects map[string]bool
	ops      map[string]*Op
	types    map[string]*Def
	attrs    map[string]*Def
}

// Builtin returns the definitions that are embedded in the program.
func Builtin() *Registry { return &Registry{} }

// HasDialect reports whether the dialect is known.
func (r *Registry) HasDialect(name string) bool { return r.dialects[name] }

// Op returns the definition of an op, such as "arith.addi".
func (r *Registry) Op(name string) *Op { return r.ops[name] }

// Type returns the definition of a dialect's type, such as "llvm.ptr".
func (r *Registry) Type(name string) *Def { return r.types[name] }

// Attr returns the definition of a dialect's attribute, such as "arith.fastmath".
func (r *Registry) Attr(name string) *Def { return r.attrs[name] }
