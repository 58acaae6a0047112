package bytecode

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

// A Native is a Go function that patterns may call.
type Native struct {
	// Prototype is a PDLL declaration, such as "Constraint isWide(v: Value)" or "Rewrite widen(t: Type) -> Type".
	// It hides any standard native of that name.
	Prototype string
	// If Run returns false, a constraint does not hold and a rewrite is an error. If it returns an error or panics, the run stops.
	// One module is never given to natives from two goroutines at once, but different modules may be.
	Run func(*Call) (bool, error)
}

// declare reads the prototype.
func (n Native) declare() (native.Native, error) {
	text := strings.TrimSuffix(strings.TrimSpace(n.Prototype), ";") + ";"
	file, err := pdl.Parse("<native>", []byte(text))
	if err != nil {
		return native.Native{}, err
	}
	prototypes := (*pattern.Handle)(file).File().Natives
	if len(prototypes) != 1 {
		return native.Native{}, fmt.Errorf("a native needs one prototype, but %q has %d", n.Prototype, len(prototypes))
	}
	p := prototypes[0]
	// Nothing is known of what the function reads, so it may read anything.
	declared := native.Native{Name: p.Name, Params: p.Params, Results: p.Results, Section: native.InMatch, SeesOutside: true}
	if p.IsRewrite {
		declared.Section = native.InRewrite
	}
	declared.Func = func(call *native.Call) bool {
		defer func() { // Run is not our code, and the result stays false
			if cause := recover(); cause != nil {
				call.Abort(native.Panic(fmt.Sprint(cause)))
			}
		}()
		ok, err := n.Run((*Call)(call))
		if err != nil {
			return call.Abort(err)
		}
		return ok
	}
	return declared, nil
}
