package spirv

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	targetEnvAttr  = "spirv.target_env"
	clientAPIAttr  = "spirv.client_api"
	vendorAttr     = "spirv.vendor"
	deviceTypeAttr = "spirv.device_type"

	unknownCase     = "Unknown"
	unknownDeviceID = math.MaxInt32
)

func parseTargetEnv(r *syntax.Reader, _ *store.Type) *store.Attr {
	unknown := func(attrName string) *store.Attr { return common.EnumAttr(r.Ctx, attrName, unknownCase).Elems[0] }
	api, vendor, device, id := unknown(clientAPIAttr), unknown(vendorAttr), unknown(deviceTypeAttr), r.Ctx.Int(r.Ctx.I64, unknownDeviceID)
	r.Expect("<")
	triple := readAttrNamed(r, "spirv.vce")
	r.Expect(",")
	if r.Accept("api") {
		r.Expect("=")
		api = readCase(r, clientAPIAttr)
		r.Expect(",")
	}
	if r.PeekKeyword() != "" {
		vendor = readCase(r, vendorAttr)
		if r.AcceptByte(':') {
			device = readCase(r, deviceTypeAttr)
			if r.AcceptByte(':') {
				id = readUnsigned(r)
			}
		}
		r.Expect(",")
	}
	limits := readAttrNamed(r, "spirv.resource_limits")
	r.Expect(">")
	return r.Ctx.DialectAttr(targetEnvAttr, triple, api, vendor, device, id, limits)
}

func printTargetEnv(w *syntax.Writer, a *store.Attr) {
	w.Byte('<')
	w.Attr(a.Param("triple"))
	if api := caseText(clientAPIAttr, a.Param("clientAPI")); api != unknownCase {
		w.Text(", api=", api)
	}
	if vendor := caseText(vendorAttr, a.Param("vendor")); vendor != unknownCase {
		w.Text(", ", vendor)
		if device := caseText(deviceTypeAttr, a.Param("deviceType")); device != unknownCase {
			w.Text(":", device)
			if id := a.Param("deviceID").Int; id != unknownDeviceID {
				w.Byte(':')
				w.Int(id)
			}
		}
	}
	w.Text(", ")
	w.Attr(a.Param("limits"))
	w.Byte('>')
}

func readAttrNamed(r *syntax.Reader, name string) *store.Attr {
	at := r.Pos()
	a := r.Attr()
	if !a.Is(name) {
		r.FailAtf(at, "expected '#%s', but found '%s'", name, a)
	}
	return a
}
