package mlirbc

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const producer = "mlir-rewrite"

// A writer fills the tables of one file in a single pass over the ops. Each row gets its index when it is first referred to.
type writer struct {
	m   *store.Module
	ctx *store.Context

	version uint64
	// target is the StableHLO version of a portable artifact, and otherwise zero.
	target vhlo.Version

	strings, dialects, properties numbered[string]
	opNames                       numbered[writtenName]
	attrs                         entryTable[store.Attr]
	types                         entryTable[store.Type]
	// numEncoded counts the entries of both tables, and so names the one that is being encoded.
	numEncoded int
	// stringAttrs spares the names in dictionaries and locations from being interned each time.
	stringAttrs  map[string]*store.Attr
	latestString *store.Attr
	text         *textSpeller

	resourceWriter
	opWriter
}

type writtenName struct {
	text         string
	isRegistered bool
}

// numbered gives each different value the next index.
type numbered[T comparable] struct {
	indexes map[T]uint64
	values  []T
}

func (n *numbered[T]) index(value T) uint64 {
	i, isKnown := n.indexes[value]
	if !isKnown {
		if n.indexes == nil {
			n.indexes = map[T]uint64{}
		}
		i = uint64(len(n.values))
		n.indexes[value] = i
		n.values = append(n.values, value)
	}
	return i
}

// Write returns the file for a module, in pieces that share its large data. A module that was read from a
// portable artifact or an export gives another. An error is a diag.List.
func Write(m *store.Module) ([]string, error) {
	if m.Binary != nil && m.Binary.Export != "" {
		return writeExport(m)
	}
	return writeModule(m)
}

func writeModule(m *store.Module) (pieces []string, err error) {
	if err := render.CheckOpaque(m, true); err != nil {
		return nil, err
	}
	w := &writer{m: m, ctx: m.Context, version: latestVersion, stringAttrs: map[string]*store.Attr{}}
	w.text = newTextSpeller(w)
	w.current = m.Top
	if fault := syntax.Catch(func() { pieces = w.file() }); fault != nil {
		return nil, diag.List{diag.Errorf(w.current.Place(), "%s", fault.Message)}
	}
	return pieces, nil
}

func (w *writer) file() []string {
	signed := producer
	if w.m.Binary != nil {
		w.target = vhlo.Version(w.m.Binary.ArtifactVersion)
	}
	if w.target != 0 {
		signed = w.m.Binary.Producer
		w.version = w.target.Container()
	}

	// Each step adds rows to the tables that the later ones write.
	w.gatherResources(w.m.CurrentResources())
	w.writeTop()
	resourceIndex, resources, alignment := w.resourceSections()
	sizes, entries := w.entrySections()
	dialects := w.dialectSection()

	var out output
	out.bytes(magic)
	out.uint(w.version)
	out.bytes(signed + "\x00")
	out.section(dialectSection, 1, dialects)
	out.section(entrySizeSection, 1, sizes)
	out.section(entrySection, 1, entries)
	out.section(irSection, 1, &w.ops)
	out.section(resourceIndexSection, 1, resourceIndex)
	out.section(resourceSection, alignment, resources)
	out.section(stringSection, 1, w.stringSection())
	if w.version >= withProperties {
		out.section(propertySection, 1, w.propertySection())
	}
	return out.all()
}

func (w *writer) stringSection() *output {
	var out output
	out.count(len(w.strings.values))
	for _, text := range slices.Backward(w.strings.values) {
		out.count(len(text) + 1)
	}
	for _, text := range w.strings.values {
		out.bytes(text)
		out.byte(0)
	}
	return &out
}

func (w *writer) propertySection() *output {
	var out output
	out.count(len(w.properties.values))
	for _, entry := range w.properties.values {
		out.blob(entry)
	}
	return &out
}

// flaggedFrom writes a number that has a flag only from that version on.
func (w *writer) flaggedFrom(version uint64, out *output, value uint64, flag bool) {
	if w.version < version {
		out.uint(value)
	} else {
		out.flagged(value, flag)
	}
}

func (w *writer) dialectSection() *output {
	var names output
	for _, name := range w.opNames.values {
		dialect, rest := splitOpName(name.text)
		names.uint(w.dialects.index(dialect))
		names.count(1)
		w.flaggedFrom(withProperties, &names, w.strings.index(rest), name.isRegistered)
	}

	var out output
	out.count(len(w.dialects.values))
	for _, dialect := range w.dialects.values {
		var version output
		if w.m.Binary != nil {
			version.bytes(w.m.Binary.DialectVersions[dialect])
		}
		w.flaggedFrom(withDialectVersions, &out, w.strings.index(dialect), version.len() > 0)
		if version.len() > 0 {
			out.section(dialectVersionSection, 1, &version)
		}
	}
	if w.version >= withOptionalArgLocs {
		out.count(len(w.opNames.values))
	}
	out.append(&names)
	return &out
}

// splitOpName returns parts that give the name again if they are joined with a dot, or with nothing where rest is empty.
func splitOpName(name string) (dialect, rest string) {
	for i := 1; i < len(name)-1; i++ {
		if name[i] == '.' {
			return name[:i], name[i+1:]
		}
	}
	return name, ""
}
