package mlirbc

import (
	"math/bits"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// readResources reads their index, and their values from data.
func (d decoder) readResources(data *cursor) {
	if d.left() == 0 {
		return
	}
	d.blobKeys = map[uint64]string{}
	for range d.count() {
		d.readResourceGroup(data, externalResources, d.str())
	}
	handle, isTaken := uint64(0), map[string]bool{}
	for d.left() > 0 {
		dialect := d.dialect()
		for _, key := range d.readResourceGroup(data, dialectResources, dialect) {
			if dialect == builtinDialect {
				if isTaken[key] {
					d.damagedf("two resources have the key %s", syntax.Quote(key))
				}
				d.blobKeys[handle], isTaken[key] = key, true
			}
			handle++
		}
	}
}

func (d decoder) readResourceGroup(data *cursor, section, group string) (keys []string) {
	return listOf(d.cursor, func() string {
		resource := store.Resource{Section: section, Group: group, Key: d.str()}
		d.spend(len(group))
		value, kind := data.cut(d.uint()), d.byte()
		switch {
		case value.left() == 0: // it is only declared
			return resource.Key
		case kind == blobResource:
			alignment, size := value.uint(), value.uint()
			value.skipPadding(alignment)
			resource.Alignment = uint32(alignment)
			resource.Blob = store.SharedData(value.bytes(size))
		case kind == boolResource && !resource.IsBlob():
			resource.Value = strconv.FormatBool(value.bool())
		case kind == stringResource && !resource.IsBlob():
			resource.Value = syntax.Quote(decoder{d.reader, &value}.str())
		default:
			d.damagedf("a resource cannot be of kind %d", kind)
		}
		value.expectEnd("a resource")
		d.m.AddResource(resource)
		return resource.Key
	})
}

// resourceGroups holds the resources of one section, by their owners and in order.
type resourceGroups struct {
	owners    numbered[string]
	resources [][]store.Resource
}

func (g *resourceGroups) add(resource store.Resource) {
	i := g.owners.index(resource.Group)
	if i == uint64(len(g.resources)) {
		g.resources = append(g.resources, nil)
	}
	g.resources[i] = append(g.resources[i], resource)
}

// A resourceWriter holds the resources until the ops are written, since those may name further blobs, with no data.
type resourceWriter struct {
	external, ofDialects resourceGroups
	// blobs holds the builtin dialect's, and blobKeys gives their handles. They are written ahead of other dialects' resources.
	blobs    []store.Resource
	blobKeys numbered[string]
}

func (w *resourceWriter) gatherResources(resources []store.Resource) {
	for _, resource := range resources {
		switch {
		case resource.IsBlob():
			handle := w.blobHandle(resource.Key)
			w.blobs[handle] = resource // of two with one key, the later counts
		case resource.Section == externalResources:
			w.external.add(resource)
		default:
			w.ofDialects.add(resource)
		}
	}
}

func (w *resourceWriter) blobHandle(key string) uint64 {
	handle := w.blobKeys.index(key)
	if handle == uint64(len(w.blobs)) {
		w.blobs = append(w.blobs, store.Resource{Key: key})
	}
	return handle
}

func (w *writer) resourceSections() (index, data *output, alignment int) {
	index, data = &output{}, &output{}
	group := func(owner uint64, resources []store.Resource) {
		index.uint(owner)
		index.count(len(resources))
		for _, resource := range resources {
			start := data.len()
			kind := w.resource(data, resource)
			index.uint(w.strings.index(resource.Key))
			index.count(data.len() - start)
			index.byte(kind)
			alignment = max(alignment, int(resource.Alignment))
		}
	}
	index.count(len(w.external.resources))
	for _, resources := range w.external.resources {
		group(w.strings.index(resources[0].Group), resources)
	}
	if len(w.blobs) > 0 {
		group(w.dialects.index(builtinDialect), w.blobs)
	}
	for _, resources := range w.ofDialects.resources {
		group(w.dialects.index(resources[0].Group), resources)
	}
	return index, data, alignment
}

func (w *writer) resource(data *output, resource store.Resource) (kind byte) {
	switch {
	case resource.Blob != nil:
		const mostAlignment = 1 << 24
		if bits.OnesCount32(resource.Alignment) != 1 || resource.Alignment > mostAlignment {
			failf("the alignment of the resource %q must be a power of two up to %d, but is %d", resource.Key, mostAlignment, resource.Alignment)
		}
		data.uint(uint64(resource.Alignment))
		data.count(resource.Blob.Len())
		data.pad(int(resource.Alignment))
		data.bytes(resource.Blob.Bytes())
	case resource.Value == "true" || resource.Value == "false":
		data.bool(resource.Value == "true")
		return boolResource
	case resource.Value != "":
		text, _ := syntax.Unescape(resource.Value[1 : len(resource.Value)-1]) // it was checked when it was read
		data.uint(w.strings.index(text))
		return stringResource
	}
	return blobResource // which is only declared if it has no data
}
