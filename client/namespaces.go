package client

import (
	"context"
	"time"
)

const namespacePath = "/v1/namespaces/%s"

// A Namespace holds entries. Its ID is labels joined by dots.
type Namespace struct {
	ID           string         `json:"id"`
	DefaultTTL   Duration       `json:"default_ttl,omitzero"`
	MaxEntries   int64          `json:"max_entries"`
	MaxSizeBytes int64          `json:"max_size_bytes"`
	EmbeddingDim int            `json:"embedding_dim,omitzero"`
	HalfLife     Duration       `json:"half_life,omitzero"`
	ForgetBelow  float64        `json:"forget_below,omitzero"`
	Stats        NamespaceStats `json:"stats"`
	CreatedAt    time.Time      `json:"created_at"`
}

// NamespaceStats count a namespace's entries, and the bytes of the active ones.
type NamespaceStats struct {
	Active  int64 `json:"active"`
	Expired int64 `json:"expired"`
	Deleted int64 `json:"deleted"`
	Bytes   int64 `json:"bytes"`
}

// NamespaceSettings are all of a namespace's settings in a put, and the ones to change in a patch.
type NamespaceSettings struct {
	DefaultTTL   Optional[Duration] `json:"default_ttl,omitzero"`
	MaxEntries   Optional[int64]    `json:"max_entries,omitzero"`
	MaxSizeBytes Optional[int64]    `json:"max_size_bytes,omitzero"`
	// EmbeddingDim is the length that embeddings must have.
	EmbeddingDim Optional[int] `json:"embedding_dim,omitzero"`
	// An entry's strength halves every HalfLife, and below ForgetBelow it is deleted unless it is pinned.
	HalfLife    Optional[Duration] `json:"half_life,omitzero"`
	ForgetBelow Optional[float64]  `json:"forget_below,omitzero"`
}

// ListNamespacesOptions filter namespaces.
type ListNamespacesOptions struct {
	// Prefix matches whole labels.
	Prefix   string `query:"prefix"`
	PageSize int    `query:"limit"`
}

// ListNamespaces lists them by name.
func (c *Client) ListNamespaces(options ListNamespacesOptions) List[Namespace] {
	return list[Namespace](c, get("/v1/namespaces").params(options))
}

// GetNamespace returns a namespace's settings and statistics.
func (c *Client) GetNamespace(ctx context.Context, namespace string) (Namespace, error) {
	return call[Namespace](ctx, c, get(namespacePath, namespace))
}

// PutNamespaceOptions are for [Client.PutNamespace].
type PutNamespaceOptions struct {
	// IfAbsent only creates.
	IfAbsent bool
}

// PutNamespace creates a namespace, or replaces its settings.
func (c *Client) PutNamespace(ctx context.Context, namespace string, settings NamespaceSettings, options PutNamespaceOptions) (Namespace, error) {
	return call[Namespace](ctx, c, put(namespacePath, namespace).json(settings).ifAbsent(options.IfAbsent))
}

// PatchNamespace changes some of a namespace's settings.
func (c *Client) PatchNamespace(ctx context.Context, namespace string, changes NamespaceSettings) (Namespace, error) {
	return call[Namespace](ctx, c, patch(namespacePath, namespace).json(changes))
}

// DeleteNamespace destroys a namespace, its entries and their history. Those below it stay.
func (c *Client) DeleteNamespace(ctx context.Context, namespace string) error {
	return c.do(ctx, del(namespacePath, namespace))
}
