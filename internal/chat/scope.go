package chat

// TenantID is a tenant's internal number. It is never reused, so a tenant
// made under a deleted one's name inherits nothing.
type TenantID int64

// Scope says whose data a call may touch. Only authentication and the
// workers make one, and the repository refuses one without a tenant or a user.
type Scope struct {
	Tenant TenantID
	User   string

	// Origin and Actor are recorded with each change.
	Origin Origin
	Actor  string
	// Withheld keeps what is written from models.
	Withheld bool

	// Retry is set when the request carries an idempotency key.
	Retry *Retry
}

// AsWorker returns the scope for changes that a built-in worker makes.
func (s Scope) AsWorker(name string) Scope {
	return Scope{Tenant: s.Tenant, User: s.User, Origin: OriginWorker, Actor: name}
}

// Retry identifies a request that may arrive more than once.
type Retry struct {
	// Key is the caller's idempotency key.
	Key string
	// Request is a digest of what was asked; another one under the same key
	// is a conflict.
	Request []byte
	// Secret, if set, is needed to read the stored answer. It protects
	// answers that hold a new credential.
	Secret string
}

// Covering returns the retry with more of the request in its digest, for a
// body that is known only once it has been streamed. Nil stays nil.
func (r *Retry) Covering(parts ...[]byte) *Retry {
	if r == nil {
		return nil
	}
	wider := *r
	wider.Request = Digest(append([][]byte{r.Request}, parts...)...)
	return &wider
}

// Precondition is what a write expects of the thing that it changes.
type Precondition struct {
	// Version, if not zero, is the revision or version that must be current.
	Version int64
	// Present and Absent require that the thing does, or does not, exist.
	Present, Absent bool
}

// Check compares the precondition with the current revision or version,
// which is zero when the thing does not exist.
func (p Precondition) Check(noun string, current int64) error {
	switch {
	case p.Absent && current != 0:
		return Errorf(CodeVersionMismatch, "the %s exists already; leave out If-None-Match to change it", noun)
	case current == 0 && (p.Present || p.Version != 0):
		return Errorf(CodeVersionMismatch, "the %s does not exist; leave out If-Match to create it", noun)
	case p.Version != 0 && p.Version != current:
		return Errorf(CodeVersionMismatch, "the %s is at %d, not %d; read it again and retry", noun, current, p.Version)
	}
	return nil
}

// CheckExistence is Check for a thing that has no revisions.
func (p Precondition) CheckExistence(noun string, exists bool) error {
	switch {
	case p.Version != 0:
		return Invalid("If-Match", "a %s has no revision to match; leave the header out", noun)
	case exists:
		return p.Check(noun, 1)
	}
	return p.Check(noun, 0)
}

// Saved is the result of a write that may or may not have created something.
type Saved[T any] struct {
	Value   T
	Created bool
}
