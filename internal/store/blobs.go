package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// blobs holds the data of dense resources, by key.
type blobs struct {
	lock       sync.Mutex
	data       map[string]*Data
	added      map[string]bool // the keys that are not the source's
	superseded map[string]bool // see Context.Supersede
	// dense holds the answers of Attr.AsDense.
	dense sync.Map
}

// IsBlob reports whether the entry is one that a dense_resource can name.
func (r Resource) IsBlob() bool { return r.Section == "dialect_resources" && r.Group == "builtin" }

// AddResource appends an entry of the source's metadata.
func (m *Module) AddResource(r Resource) {
	m.Resources = append(m.Resources, r)
	if r.IsBlob() {
		m.blobs.lock.Lock()
		defer m.blobs.lock.Unlock()
		put(&m.blobs.data, r.Key, r.Blob)
	}
}

// AsDense returns the dense elements that a dense_resource stands for, or nil if its blob is missing or does not fit its type.
// Any other attribute, and nil, gives itself.
func (a *Attr) AsDense() *Attr {
	if !a.IsKind(DenseResourceAttr) {
		return a
	}
	b := &a.ctx.blobs
	if dense, ok := b.dense.Load(a); ok {
		return dense.(*Attr)
	}
	b.lock.Lock()
	data := b.data[a.Text]
	b.lock.Unlock()
	size := a.Type.Elem.StorageSize()
	if data == nil || !a.Type.HasStaticShape() || size == 0 || data.Len()%size != 0 || int64(data.Len()/size) != a.Type.NumElements() {
		return nil
	}
	dense := a.ctx.Dense(a.Type, withSpareBitsCleared(data, a.Type.Elem))
	b.dense.Store(a, dense)
	return dense
}

// withSpareBitsCleared is for a blob whose writer extended the sign of a narrow element, or wrote true as 0xFF.
func withSpareBitsCleared(data *Data, elem *Type) *Data {
	if elem.Kind == ComplexType {
		elem = elem.Elem
	}
	used, size := elem.BitWidth()%8, elem.StorageSize()
	if used == 0 {
		return data
	}
	bytes := []byte(data.Bytes())
	for last := size - 1; last < len(bytes); last += size {
		bytes[last] &= 1<<used - 1
	}
	return RawData(bytes)
}

// DenseResource returns a dense_resource of the shaped type t with a new blob, which holds every element.
// The key comes from the data, so it does not depend on the order in which workers come here.
func (c *Context) DenseResource(t *Type, data *Data) *Attr {
	sum := sha256.Sum256(unsafe.Slice(unsafe.StringData(data.Bytes()), data.Len()))
	key := "blob_" + hex.EncodeToString(sum[:8])
	c.blobs.lock.Lock()
	defer c.blobs.lock.Unlock()
	for c.blobs.data[key] != nil && !c.blobs.data[key].equal(data) {
		key += "_"
	}
	if c.blobs.data[key] == nil {
		put(&c.blobs.data, key, data)
		put(&c.blobs.added, key, true)
	}
	return c.Attr(&Attr{Kind: DenseResourceAttr, Type: t, Text: key})
}

// Supersede notes that new data was computed from a dense_resource, whose blob is then written only if it is still in use.
func (c *Context) Supersede(resource *Attr) {
	c.blobs.lock.Lock()
	defer c.blobs.lock.Unlock()
	put(&c.blobs.superseded, resource.Text, true)
}

// CurrentResources returns the metadata to write: that of the source, less the blobs that are superseded and unused,
// and then the new blobs that are used. Those have no Span.
func (m *Module) CurrentResources() []Resource {
	b := &m.blobs
	if len(b.added)+len(b.superseded) == 0 {
		return m.Resources
	}
	used := m.usedBlobs()
	current := slices.DeleteFunc(slices.Clone(m.Resources), func(r Resource) bool { return r.IsBlob() && b.superseded[r.Key] && !used[r.Key] })
	for _, key := range slices.Sorted(maps.Keys(b.added)) {
		if used[key] {
			added := Resource{Section: "dialect_resources", Group: "builtin", Key: key, Blob: b.data[key], Alignment: 16}
			if m.Binary == nil {
				added.Value = blobText(added.Blob)
			}
			current = append(current, added)
		}
	}
	return current
}

// usedBlobs returns the keys that an op or an alias names.
func (m *Module) usedBlobs() map[string]bool {
	used := map[string]bool{}
	w := Walker{
		Attr: func(a *Attr) bool {
			if a.Kind == DenseResourceAttr {
				used[a.Text] = true
			}
			return true
		},
		Unread: func(text string) {
			for _, after := range strings.Split(text, "dense_resource")[1:] {
				key, _, _ := strings.Cut(after, ">")
				used[strings.Trim(key, "<\" \t\r\n")] = true
			}
		},
	}
	for _, alias := range m.Aliases {
		w.Attrs(alias.Attr)
		w.Types(alias.Type)
	}
	w.Tree(m.Top)
	return used
}

func blobText(data *Data) string {
	const alignedTo16 = `"0x10000000`
	text := make([]byte, 0, len(alignedTo16)+2*data.Len()+1)
	text = append(text, alignedTo16...)
	text = fmt.Appendf(text, `%X"`, data.Bytes())
	return RawData(text).bytes
}
