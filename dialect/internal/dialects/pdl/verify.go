package pdl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func verifyConstraint(op store.Op) error {
	if op.NumOperands() == 0 {
		return errors.New("expected at least one argument, but found none")
	}
	return nil
}

func verifyNativeRewrite(op store.Op) error {
	if op.NumOperands()+op.NumResults() == 0 && !strings.HasPrefix(op.Attr("name").Text, "__builtin_") {
		return errors.New("expected at least one argument or result, but found none")
	}
	return nil
}

func verifyAttribute(op store.Op) error {
	switch hasValue := op.Attr("value") != nil; {
	case hasValue && op.NumOperands() > 0:
		return errors.New("expected a type or a value, but found both")
	case hasValue:
		return nil
	case op.Parent().Is("pdl.rewrite"):
		return errors.New("expected a value, since the attribute is created in a 'pdl.rewrite'")
	}
	return verifyBound(op)
}

// verifyBound checks that matching gives a value to the op's result.
func verifyBound(op store.Op) error {
	if op.Parent().Is("pdl.pattern") && !hasBindingUse(op) {
		return errors.New("nothing binds this: expected another op of the pattern to use it")
	}
	return nil
}

// hasBindingUse looks through pdl.result and pdl.results, which only select from what is bound elsewhere.
func hasBindingUse(op store.Op) bool {
	for use := range op.Result(0).Uses() {
		if user := use.User(); !user.Is("pdl.result") && !user.Is("pdl.results") || user.IsUsed() {
			return true
		}
	}
	return false
}

func boundUnless(constant string) func(store.Op) error {
	return func(op store.Op) error {
		if op.Attr(constant) != nil {
			return nil
		}
		return verifyBound(op)
	}
}

func verifyOperation(op store.Op) error {
	if op.Parent().Is("pdl.rewrite") && op.Attr("opName") == nil {
		return errors.New("expected a name, since the op is created in a 'pdl.rewrite'")
	}
	return cmp.Or(
		common.CheckCount("attribute values, one for each name", op.Group("attributeValues").Len(), op.Attr("attributeValueNames").Len()),
		CheckNumRegions(op), verifyBound(op))
}

// CheckNumRegions checks the numRegions of an op that matches or creates another.
func CheckNumRegions(op store.Op) error {
	if count := op.Attr("numRegions"); count != nil && (count.Kind != store.IntegerAttr || count.BigValue().Sign() < 0) {
		return fmt.Errorf("expected 'numRegions' to be an integer that is not negative, but found %s", count)
	}
	return nil
}

func verifyPattern(op store.Op) error {
	if _, err := common.Ending(op.Region(0), "pdl.rewrite", "the body"); err != nil {
		return err
	}
	matchesOp := false
	for nested := range op.Walk() {
		if nested.Name().Dialect != "pdl" {
			return fmt.Errorf("expected only 'pdl' ops in the body, but found '%s'", nested.Name().Text)
		}
		matchesOp = matchesOp || nested.Is("pdl.operation") && nested.Parent() == op
	}
	if !matchesOp {
		return errors.New("expected at least one 'pdl.operation' to match, but found none")
	}
	return nil
}

// VerifyRange checks that the operands of an op that creates a range fit its result.
func VerifyRange(op store.Op) error {
	if t := op.Result(0).Type(); ElemOrSelf(t).Is("pdl.attribute") {
		return fmt.Errorf("expected a range of types, values or operations, but found '%s'", t)
	}
	for _, operand := range op.Operands().All() {
		if err := common.CheckType("each element", ElemOrSelf(operand.Type()), ElemOrSelf(op.Result(0).Type())); err != nil {
			return err
		}
	}
	return nil
}

func verifyReplace(op store.Op) error {
	if op.Group("replOperation").Len() > 0 && op.Group("replValues").Len() > 0 {
		return errors.New("expected an op or values as the replacement, but found both")
	}
	return nil
}

func verifyResults(op store.Op) error {
	if t := op.Result(0).Type(); op.Attr("index") == nil && !t.Is("pdl.range") {
		return fmt.Errorf("expected a '!pdl.range<value>' since there is no index, but found '%s'", t)
	}
	return nil
}

func verifyRewrite(op store.Op) error {
	switch external, inline := op.Attr("name") != nil, !op.Region(0).IsEmpty(); {
	case external && inline:
		return errors.New("expected a body or the name of an external rewrite, but found both")
	case !external && !inline:
		return errors.New("expected a body or the name of an external rewrite, but found neither")
	case inline && op.Group("externalArgs").Len() > 0:
		return errors.New("expected no arguments, since the rewrite has a body")
	}
	return nil
}
