-- Times are microseconds since 1970, and 0 is "none". Callers' text and JSON are
-- bytes. "name" is the id that a caller knows; "id" is internal and never reused.
-- docs/storage.md explains the layout.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

-- A limit of 0 is none.
CREATE TABLE tenants (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    name           TEXT UNIQUE, -- NULL once deleted
    max_rate       BIGINT NOT NULL DEFAULT 0,
    max_bytes      BIGINT NOT NULL DEFAULT 0,
    max_user_rate  BIGINT NOT NULL DEFAULT 0,
    max_user_bytes BIGINT NOT NULL DEFAULT 0,
    bytes          BIGINT NOT NULL DEFAULT 0, -- kept up only while there is a max_bytes
    learns         BOOLEAN NOT NULL DEFAULT TRUE,
    titles         BOOLEAN NOT NULL DEFAULT TRUE,
    model_budget   BIGINT NOT NULL DEFAULT 0, -- tokens a day
    model_day      BIGINT NOT NULL DEFAULT 0,
    model_tokens   BIGINT NOT NULL DEFAULT 0, -- used on that day
    keep_conversations BIGINT NOT NULL DEFAULT 0,
    keep_events        BIGINT NOT NULL DEFAULT 2592000000000,
    keep_entries       BIGINT NOT NULL DEFAULT 0,
    created_at     BIGINT NOT NULL
);

CREATE TABLE identity_providers (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant_id  BIGINT NOT NULL REFERENCES tenants (id),
    issuer     TEXT NOT NULL,
    audience   TEXT NOT NULL,
    jwks_url   TEXT NOT NULL,
    user_claim TEXT NOT NULL,
    UNIQUE (issuer, audience)
);
CREATE INDEX identity_providers_by_tenant ON identity_providers (tenant_id);

CREATE TABLE credentials (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant_id  BIGINT REFERENCES tenants (id), -- NULL for the operator
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    label      TEXT NOT NULL,
    user_name  TEXT NOT NULL,
    read_only  BOOLEAN NOT NULL,
    hash       BLOB NOT NULL UNIQUE,
    hint       TEXT NOT NULL,
    issuer_id  BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX credentials_by_tenant ON credentials (tenant_id, kind, id);
CREATE INDEX credentials_by_issuer ON credentials (issuer_id) WHERE issuer_id > 0;
CREATE INDEX credentials_due ON credentials (expires_at) WHERE expires_at > 0;

CREATE TABLE users (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant_id     BIGINT NOT NULL REFERENCES tenants (id),
    name          TEXT NOT NULL,
    state         SMALLINT NOT NULL DEFAULT 0, -- 1 if erased and empty; 2 for what an erased user owned, until it is purged
    event_seq     BIGINT NOT NULL DEFAULT 0,
    conversations BIGINT NOT NULL DEFAULT 0,
    messages      BIGINT NOT NULL DEFAULT 0,
    bytes         BIGINT NOT NULL DEFAULT 0,
    learns        BOOLEAN NOT NULL DEFAULT TRUE,
    created_at    BIGINT NOT NULL,
    updated_at    BIGINT NOT NULL,
    UNIQUE (tenant_id, name)
);
CREATE INDEX users_doomed ON users (id) WHERE state = 2;

CREATE TABLE author_erasures (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id BIGINT NOT NULL,
    author  TEXT NOT NULL,
    due_at  BIGINT NOT NULL
);
CREATE INDEX author_erasures_by_user ON author_erasures (user_id);

CREATE TABLE daily_usage (
    tenant_id     BIGINT NOT NULL,
    day           BIGINT NOT NULL, -- since 1970, in UTC
    model         TEXT NOT NULL,
    user_id       BIGINT NOT NULL,
    messages      BIGINT NOT NULL,
    bytes         BIGINT NOT NULL,
    input_tokens  BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    total_tokens  BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, day, model, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_usage_by_user ON daily_usage (user_id, day, model);

CREATE TABLE events (
    user_id    BIGINT NOT NULL,
    seq        BIGINT NOT NULL, -- of the last event that the row stands for
    type       SMALLINT NOT NULL,
    origin     SMALLINT NOT NULL, -- with flags above its low four bits
    role       SMALLINT NOT NULL,
    ref        BIGINT NOT NULL,
    size       BIGINT NOT NULL,
    parent     TEXT NOT NULL, -- conversation or namespace
    name       TEXT NOT NULL, -- message, entry or attachment
    actor      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, seq)
) WITHOUT ROWID;

CREATE TABLE cursors (
    user_id  BIGINT NOT NULL REFERENCES users (id),
    consumer TEXT NOT NULL,
    seq      BIGINT NOT NULL,
    PRIMARY KEY (user_id, consumer)
) WITHOUT ROWID;

CREATE TABLE consumers (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant_id    BIGINT NOT NULL REFERENCES tenants (id),
    name         TEXT, -- NULL while it is being purged
    types        TEXT NOT NULL, -- separated by spaces, like origins
    origins      TEXT NOT NULL,
    ack_wait     BIGINT NOT NULL,
    backoff      BIGINT NOT NULL,
    max_attempts BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    UNIQUE (tenant_id, name)
);

-- No foreign key to consumers: a user's write must not fail because one is being deleted.
CREATE TABLE consumer_cursors (
    user_id     BIGINT NOT NULL,
    consumer_id BIGINT NOT NULL,
    seq         BIGINT NOT NULL, -- of the last event that was handed out or passed over
    ready_at    BIGINT NOT NULL, -- when there may be more to hand out; 0 until the user writes
    PRIMARY KEY (user_id, consumer_id)
) WITHOUT ROWID;
CREATE INDEX consumer_cursors_ready ON consumer_cursors (consumer_id, ready_at);

-- Events that were handed out and are not acknowledged.
CREATE TABLE deliveries (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id     BIGINT NOT NULL,
    consumer_id BIGINT NOT NULL,
    seq         BIGINT NOT NULL,
    name        TEXT NOT NULL UNIQUE, -- new for each attempt
    state       TEXT NOT NULL,
    failures    BIGINT NOT NULL,
    due_at      BIGINT NOT NULL,
    event       BLOB NOT NULL -- a copy, since a dead letter outlasts the log
);
CREATE INDEX deliveries_by_user ON deliveries (user_id, consumer_id, state, seq);
CREATE INDEX deliveries_by_consumer ON deliveries (consumer_id, state, id);

-- Answers to requests that carried an idempotency key.
CREATE TABLE receipts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    owner      BIGINT NOT NULL, -- a user; minus a tenant; 0 for the operator
    key_hash   BLOB NOT NULL,
    request    BLOB NOT NULL,
    answer     BLOB, -- NULL once something in it has been deleted
    expires_at BIGINT NOT NULL,
    UNIQUE (owner, key_hash)
);
CREATE INDEX receipts_due ON receipts (expires_at);

CREATE TABLE receipt_refs (
    receipt_id BIGINT NOT NULL REFERENCES receipts (id) ON DELETE CASCADE,
    ref        BIGINT NOT NULL,
    PRIMARY KEY (receipt_id, ref)
) WITHOUT ROWID;
CREATE INDEX receipt_refs_by_ref ON receipt_refs (ref);

CREATE TABLE conversations (
    id              INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id < 2147483648),
    user_id         BIGINT NOT NULL REFERENCES users (id),
    name            TEXT, -- NULL while it is being purged
    namespace       TEXT NOT NULL,
    title_final     BOOLEAN NOT NULL,
    title_from      BIGINT NOT NULL DEFAULT 0, -- the last seq that a generated title may repeat; negative if it only quotes
    learns          BOOLEAN NOT NULL,
    rewrites        BIGINT NOT NULL DEFAULT 0, -- edits and deletes of its messages
    pinned          BOOLEAN NOT NULL,
    archived        BOOLEAN NOT NULL,
    branched        BOOLEAN NOT NULL DEFAULT FALSE,
    keep_entries    BOOLEAN NOT NULL DEFAULT TRUE,
    leaf_seq        BIGINT NOT NULL DEFAULT 0,
    leaf_name       TEXT NOT NULL DEFAULT '',
    last_seq        BIGINT NOT NULL DEFAULT 0,
    preview_seq     BIGINT NOT NULL DEFAULT 0,
    message_count   BIGINT NOT NULL DEFAULT 0,
    revision        BIGINT NOT NULL,
    turn            BIGINT NOT NULL,
    ttl             BIGINT NOT NULL,
    expires_at      BIGINT NOT NULL,
    active_at       BIGINT NOT NULL,
    last_message_at BIGINT NOT NULL DEFAULT 0,
    ended_at        BIGINT NOT NULL DEFAULT 0,
    channel_id      BIGINT NOT NULL DEFAULT 0,
    withheld_from   BIGINT NOT NULL DEFAULT 0, -- these seqs go to no model; 0 is the title
    withheld_below  BIGINT NOT NULL DEFAULT 0,
    created_at      BIGINT NOT NULL,
    updated_at      BIGINT NOT NULL,
    preview         BLOB NOT NULL,
    title           BLOB NOT NULL,
    title_folded    TEXT NOT NULL,
    metadata        BLOB NOT NULL,
    UNIQUE (user_id, name)
);
CREATE INDEX conversations_by_activity ON conversations (user_id, archived, pinned, active_at, turn);
CREATE INDEX conversations_by_user ON conversations (user_id, id);
CREATE INDEX conversations_due ON conversations (expires_at) WHERE expires_at > 0;

CREATE TABLE messages (
    id              INTEGER PRIMARY KEY, -- conversation << 32 | seq
    user_id         BIGINT NOT NULL,
    conversation_id BIGINT NOT NULL REFERENCES conversations (id),
    name            TEXT NOT NULL,
    parent_seq      BIGINT NOT NULL, -- 0 for a root
    role            SMALLINT NOT NULL,
    digest          BIGINT NOT NULL,
    revision        BIGINT NOT NULL,
    created_at      BIGINT NOT NULL,
    updated_at      BIGINT NOT NULL, -- 0 until it differs from created_at
    body            BLOB NOT NULL,
    UNIQUE (conversation_id, name)
);
-- Most messages follow the one before them, and need no index to be found by parent.
CREATE INDEX messages_by_parent ON messages (conversation_id, parent_seq) WHERE parent_seq <> (id & 4294967295) - 1;

CREATE TABLE message_revisions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    revision   BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    body       BLOB NOT NULL,
    UNIQUE (message_id, revision)
);

CREATE TABLE streams (
    message_id  INTEGER PRIMARY KEY,
    user_id     BIGINT NOT NULL,
    next_index  BIGINT NOT NULL,
    first_index BIGINT NOT NULL, -- of the chunks that add to the text in the message's row
    opening     BIGINT NOT NULL, -- the length of that text
    restarts    BIGINT NOT NULL, -- how often it has been set
    text_bytes  BIGINT NOT NULL,
    bytes       BIGINT NOT NULL,
    ended       BOOLEAN NOT NULL,
    due_at      BIGINT NOT NULL -- when it is interrupted or, once ended, dropped
);
CREATE INDEX streams_by_user ON streams (user_id);
CREATE INDEX streams_due ON streams (due_at);

CREATE TABLE chunks (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    number     BIGINT NOT NULL,
    text       BLOB NOT NULL,
    data       BLOB NOT NULL,
    UNIQUE (message_id, number)
);

CREATE TABLE states (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id         BIGINT NOT NULL REFERENCES users (id),
    conversation_id BIGINT NOT NULL, -- 0 for the user's own
    due_at          BIGINT NOT NULL, -- the first of its deadlines
    deadlines       BLOB NOT NULL, -- shaped like value, with a time for each member that expires
    value           BLOB NOT NULL,
    UNIQUE (user_id, conversation_id)
);
CREATE INDEX states_due ON states (due_at) WHERE due_at > 0;

CREATE TABLE channels (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant_id       BIGINT NOT NULL,
    name            TEXT NOT NULL,
    user_id         BIGINT NOT NULL REFERENCES users (id),
    conversation_id BIGINT NOT NULL,
    ttl             BIGINT NOT NULL DEFAULT 0, -- its last conversation's, for the next
    created_at      BIGINT NOT NULL,
    UNIQUE (tenant_id, name)
);
CREATE INDEX channels_by_user ON channels (user_id);

-- What a channel knows of one external id, which is kept only as a keyed hash.
CREATE TABLE channel_marks (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id     BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL REFERENCES channels (id),
    hash        BLOB NOT NULL,
    message_id  BIGINT NOT NULL, -- 0 before the message comes, and after it is deleted
    deleted     BOOLEAN NOT NULL,
    answered    BOOLEAN NOT NULL,
    reset       BOOLEAN NOT NULL,
    lease_until BIGINT NOT NULL,
    edited_at   BIGINT NOT NULL,
    expires_at  BIGINT NOT NULL, -- 0 while there is a message
    early_edit  BLOB NOT NULL, -- content as JSON, from an edit that came before its message
    UNIQUE (channel_id, hash)
);
CREATE INDEX channel_marks_by_message ON channel_marks (message_id);
CREATE INDEX channel_marks_due ON channel_marks (expires_at) WHERE expires_at > 0;

-- Messages that were deleted, which an import must not bring back.
CREATE TABLE message_tombstones (
    conversation_id BIGINT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    name            TEXT NOT NULL,
    user_id         BIGINT NOT NULL,
    PRIMARY KEY (conversation_id, name)
) WITHOUT ROWID;

-- A run is a stretch of seqs in which each message was added under the one before.
CREATE TABLE runs (
    id         INTEGER PRIMARY KEY, -- of its first message
    user_id    BIGINT NOT NULL,
    parent_seq BIGINT NOT NULL,
    active_seq BIGINT NOT NULL -- where the active branch leaves it; 0 if it is not on it
);
CREATE INDEX runs_active ON runs (id, active_seq) WHERE active_seq > 0;

-- Messages that the extractor met while they were off the active branch.
CREATE TABLE passed_messages (
    message_id INTEGER PRIMARY KEY,
    user_id    BIGINT NOT NULL
);

-- What must not be learned from a message again: a version's fingerprint, or an entry's slot.
CREATE TABLE forgotten (
    message_id BIGINT NOT NULL,
    mark       BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    PRIMARY KEY (message_id, mark)
) WITHOUT ROWID;

-- A branch from its start through a message, in short.
CREATE TABLE summaries (
    message_id INTEGER PRIMARY KEY,
    user_id    BIGINT NOT NULL,
    written    BOOLEAN NOT NULL, -- by a model
    text       BLOB NOT NULL
);

CREATE TABLE sittings (
    conversation_id INTEGER PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE,
    user_id         BIGINT NOT NULL,
    due_at          BIGINT NOT NULL,
    turn            BIGINT NOT NULL DEFAULT 0,
    told            BIGINT NOT NULL DEFAULT 0, -- the last seq that an episode has dealt with
    ended           BIGINT NOT NULL DEFAULT 0 -- the leaf when it was last ended
);
CREATE INDEX sittings_due ON sittings (due_at) WHERE due_at > 0;
CREATE INDEX sittings_by_user ON sittings (user_id, due_at) WHERE due_at > 0;

CREATE TABLE blobs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id BIGINT NOT NULL REFERENCES users (id),
    sha256  TEXT, -- NULL once nothing refers to it, until its file is gone
    path    TEXT NOT NULL,
    UNIQUE (user_id, sha256)
);
CREATE INDEX blobs_due ON blobs (user_id) WHERE sha256 IS NULL;

CREATE TABLE blob_holds (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    BIGINT NOT NULL,
    blob_id    BIGINT NOT NULL REFERENCES blobs (id),
    expires_at BIGINT NOT NULL
);
CREATE INDEX blob_holds_by_blob ON blob_holds (blob_id);

CREATE TABLE attachments (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id       BIGINT NOT NULL REFERENCES users (id),
    name          TEXT NOT NULL,
    blob_id       BIGINT NOT NULL REFERENCES blobs (id),
    type          TEXT NOT NULL,
    mime_type     TEXT NOT NULL,
    size          BIGINT NOT NULL,
    width         BIGINT NOT NULL,
    height        BIGINT NOT NULL,
    duration      BIGINT NOT NULL,
    keep          BOOLEAN NOT NULL,
    expires_at    BIGINT NOT NULL,
    created_at    BIGINT NOT NULL,
    withheld      BOOLEAN NOT NULL,
    text_status   TEXT NOT NULL,
    text_reason   TEXT NOT NULL,
    inline_prefix BLOB NOT NULL,
    file_name     BLOB NOT NULL,
    caption       BLOB NOT NULL,
    metadata      BLOB NOT NULL,
    UNIQUE (user_id, name)
);
CREATE INDEX attachments_by_age ON attachments (user_id, id);
CREATE INDEX attachments_by_blob ON attachments (blob_id);
CREATE INDEX attachments_due ON attachments (expires_at) WHERE expires_at > 0;
CREATE INDEX attachments_unread ON attachments (user_id, id) WHERE text_status = 'pending';

CREATE TABLE attachment_texts (
    attachment_id INTEGER PRIMARY KEY REFERENCES attachments (id) ON DELETE CASCADE,
    user_id       BIGINT NOT NULL,
    text          BLOB NOT NULL
);

-- Which messages use an attachment, in any of their revisions.
CREATE TABLE message_attachments (
    message_id    BIGINT NOT NULL,
    attachment_id BIGINT NOT NULL REFERENCES attachments (id) ON DELETE CASCADE,
    user_id       BIGINT NOT NULL,
    PRIMARY KEY (message_id, attachment_id)
) WITHOUT ROWID;
CREATE INDEX message_attachments_by_attachment ON message_attachments (attachment_id);

CREATE TABLE namespaces (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id         BIGINT NOT NULL REFERENCES users (id),
    name            TEXT, -- NULL while it is being purged
    former_name     TEXT,
    default_ttl     BIGINT NOT NULL,
    max_entries     BIGINT NOT NULL,
    max_size_bytes  BIGINT NOT NULL,
    embedding_dim   BIGINT,
    half_life       BIGINT NOT NULL,
    forget_below    DOUBLE PRECISION,
    active_count    BIGINT NOT NULL DEFAULT 0,
    expired_count   BIGINT NOT NULL DEFAULT 0,
    deleted_count   BIGINT NOT NULL DEFAULT 0,
    active_bytes    BIGINT NOT NULL DEFAULT 0,
    consolidate_at  BIGINT NOT NULL DEFAULT 0,
    consolidated_at BIGINT NOT NULL DEFAULT 0,
    leased_until    BIGINT NOT NULL DEFAULT 0,
    run_id          BIGINT NOT NULL DEFAULT 0, -- the last run, until one has finished all its work
    ended_count     BIGINT NOT NULL DEFAULT 0, -- sittings since the last run
    merged_through  BIGINT NOT NULL DEFAULT 0,
    created_at      BIGINT NOT NULL,
    UNIQUE (user_id, name)
);
CREATE INDEX namespaces_nightly ON namespaces (consolidate_at) WHERE consolidate_at > 0;
CREATE INDEX namespaces_due ON namespaces (user_id) WHERE name IS NULL;

CREATE TABLE entries (
    id                  INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id             BIGINT NOT NULL,
    namespace_id        BIGINT NOT NULL REFERENCES namespaces (id),
    name                TEXT NOT NULL,
    status              TEXT NOT NULL, -- still 'active' between expiry and the sweep
    version             BIGINT NOT NULL DEFAULT 0,
    last_version        BIGINT NOT NULL DEFAULT 0,
    size                BIGINT NOT NULL DEFAULT 0,
    fingerprint         BIGINT NOT NULL DEFAULT 0,
    slot                BIGINT NOT NULL DEFAULT 0, -- a hash of its subject and attribute
    confidence          DOUBLE PRECISION NOT NULL DEFAULT 0,
    confidence_at       BIGINT NOT NULL DEFAULT 0,
    access_count        BIGINT NOT NULL DEFAULT 0,
    relevance           DOUBLE PRECISION NOT NULL DEFAULT 0, -- the sum of its accesses' scores
    recalled_at         BIGINT NOT NULL DEFAULT 0,
    duplicate_count     BIGINT NOT NULL DEFAULT 0,
    reinforcement_count BIGINT NOT NULL DEFAULT 0,
    fading_since        BIGINT NOT NULL DEFAULT 0, -- 0 when pinned
    standing            SMALLINT NOT NULL DEFAULT 0, -- 2 when pinned, or else 1 for an insight and -1 for an episode
    last_stamp          TEXT NOT NULL DEFAULT '', -- the latest that any version has had
    updated_at          BIGINT NOT NULL DEFAULT 0,
    expires_at          BIGINT NOT NULL DEFAULT 0,
    created_at          BIGINT NOT NULL,
    UNIQUE (namespace_id, name)
);
CREATE INDEX entries_by_age ON entries (namespace_id, id);
CREATE INDEX entries_by_user ON entries (user_id, id);
CREATE INDEX entries_by_fingerprint ON entries (namespace_id, fingerprint);
CREATE INDEX entries_by_slot ON entries (namespace_id, slot) WHERE slot <> 0;
CREATE INDEX entries_recalled ON entries (namespace_id, recalled_at) WHERE recalled_at > 0;
CREATE INDEX entries_standing ON entries (user_id, standing, id) WHERE status = 'active' AND standing > 0;
CREATE INDEX entries_by_change ON entries (namespace_id, standing, updated_at, id) WHERE status = 'active';
CREATE INDEX entries_due ON entries (expires_at) WHERE status = 'active' AND expires_at > 0;
CREATE INDEX entries_due_by_namespace ON entries (namespace_id, expires_at) WHERE status = 'active' AND expires_at > 0;

CREATE TABLE entry_versions (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id     BIGINT NOT NULL,
    entry_id    BIGINT NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    version     BIGINT NOT NULL,
    op          TEXT NOT NULL,
    actor       TEXT NOT NULL,
    learned     BOOLEAN NOT NULL, -- it goes with the last of its sources
    quotes      BOOLEAN NOT NULL, -- it goes with any of them
    hidden      BOOLEAN NOT NULL DEFAULT FALSE, -- none of them is on an active branch
    flips       BIGINT NOT NULL DEFAULT 0, -- how often that has changed
    withheld    BOOLEAN NOT NULL,
    stamp       TEXT NOT NULL, -- its name on every server that it is synced to
    basis       TEXT NOT NULL, -- the stamp of the version whose text it only keeps
    fingerprint BIGINT NOT NULL,
    expires_at  BIGINT NOT NULL,
    created_at  BIGINT NOT NULL,
    labels      TEXT NOT NULL, -- what lists filter by, a line each
    reason      BLOB NOT NULL,
    body        BLOB NOT NULL,
    embedding   BLOB,
    UNIQUE (entry_id, version)
);

CREATE TABLE entry_sources (
    entry_id   BIGINT NOT NULL,
    version    BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    PRIMARY KEY (entry_id, version, message_id),
    FOREIGN KEY (entry_id, version) REFERENCES entry_versions (entry_id, version) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX entry_sources_by_message ON entry_sources (message_id);

CREATE TABLE decisions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      BIGINT NOT NULL,
    namespace_id BIGINT NOT NULL REFERENCES namespaces (id),
    name         TEXT NOT NULL,
    op           TEXT NOT NULL,
    entry_id     BIGINT NOT NULL, -- it may have been purged
    version      BIGINT NOT NULL,
    previous     BIGINT NOT NULL, -- the version that a revert brings back; 0 for none, -1 for no revert
    reason       TEXT NOT NULL,
    actor        TEXT NOT NULL,
    reverted_at  BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    UNIQUE (namespace_id, name)
);
CREATE INDEX decisions_by_age ON decisions (namespace_id, id);
CREATE INDEX decisions_by_entry ON decisions (entry_id, id);
CREATE INDEX decisions_idle ON decisions (user_id, created_at) WHERE op IN ('noop', 'reject');

CREATE TABLE consolidations (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      BIGINT NOT NULL,
    namespace_id BIGINT NOT NULL REFERENCES namespaces (id) ON DELETE CASCADE,
    name         TEXT NOT NULL,
    status       TEXT NOT NULL,
    cause        TEXT NOT NULL,
    promoted     BIGINT NOT NULL DEFAULT 0,
    merged       BIGINT NOT NULL DEFAULT 0,
    archived     BIGINT NOT NULL DEFAULT 0,
    unfinished   BOOLEAN NOT NULL DEFAULT FALSE,
    started_at   BIGINT NOT NULL,
    finished_at  BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX consolidations_by_age ON consolidations (namespace_id, id);

CREATE TABLE tasks (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id       BIGINT NOT NULL,
    namespace_id  BIGINT NOT NULL REFERENCES namespaces (id),
    name          TEXT NOT NULL,
    type          TEXT NOT NULL,
    status        TEXT NOT NULL,
    priority      BIGINT NOT NULL,
    assignee      TEXT NOT NULL,
    revision      BIGINT NOT NULL,
    turn          BIGINT NOT NULL,
    comment_bytes BIGINT NOT NULL,
    updated_at    BIGINT NOT NULL,
    labels        TEXT NOT NULL, -- a line each
    stamps        BLOB NOT NULL, -- of each field's last change
    body          BLOB NOT NULL,
    UNIQUE (namespace_id, name)
);
CREATE INDEX tasks_by_age ON tasks (namespace_id, id);
CREATE INDEX tasks_in_order ON tasks (namespace_id, priority, updated_at DESC, turn DESC);
CREATE INDEX tasks_by_status ON tasks (namespace_id, status, priority, updated_at DESC, turn DESC);

-- The other task is named, since a sync or an import may bring it later.
CREATE TABLE task_dependencies (
    task_id      BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    other        TEXT NOT NULL,
    namespace_id BIGINT NOT NULL,
    user_id      BIGINT NOT NULL,
    PRIMARY KEY (task_id, other)
) WITHOUT ROWID;
CREATE INDEX task_dependencies_by_other ON task_dependencies (namespace_id, other);

CREATE TABLE task_comments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    BIGINT NOT NULL,
    task_id    BIGINT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    stamp      TEXT NOT NULL,
    actor      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    text       BLOB NOT NULL
);
CREATE INDEX task_comments_by_task ON task_comments (task_id, stamp);

CREATE TABLE briefings (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      BIGINT NOT NULL,
    namespace_id BIGINT NOT NULL REFERENCES namespaces (id),
    name         TEXT NOT NULL,
    hash         TEXT NOT NULL,
    tokens       BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    text         BLOB NOT NULL,
    UNIQUE (namespace_id, name)
);

-- What a frozen briefing repeats, and goes with.
CREATE TABLE briefing_quotes (
    briefing_id  BIGINT NOT NULL REFERENCES briefings (id) ON DELETE CASCADE,
    ref          BIGINT NOT NULL,
    version      BIGINT NOT NULL, -- 0 for a task
    namespace_id BIGINT NOT NULL,
    user_id      BIGINT NOT NULL,
    PRIMARY KEY (briefing_id, ref)
) WITHOUT ROWID;
CREATE INDEX briefing_quotes_by_ref ON briefing_quotes (ref);

-- The stamps of what has been destroyed of an entry or a task, under a keyed hash of its name.
CREATE TABLE graves (
    user_id BIGINT NOT NULL,
    hash    BLOB NOT NULL,
    stamps  BLOB NOT NULL,
    PRIMARY KEY (user_id, hash)
) WITHOUT ROWID;

CREATE TABLE sync_links (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      BIGINT NOT NULL REFERENCES users (id),
    name         TEXT NOT NULL,
    holder       TEXT NOT NULL,
    leased_until BIGINT NOT NULL,
    updated_at   BIGINT NOT NULL,
    state        BLOB NOT NULL,
    UNIQUE (user_id, name)
);

-- The documents that the indexer has seen, but not yet put in a segment.
CREATE TABLE index_tails (
    user_id BIGINT PRIMARY KEY REFERENCES users (id),
    size    BIGINT NOT NULL,
    refs    BLOB NOT NULL
) WITHOUT ROWID;

CREATE TABLE index_segments (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id   BIGINT NOT NULL REFERENCES users (id),
    live      BOOLEAN NOT NULL,
    due_at    BIGINT NOT NULL, -- when to rewrite it, or to drop it if it is not live
    docs      BIGINT NOT NULL,
    words     BIGINT NOT NULL,
    dead      BLOB NOT NULL,
    directory BLOB NOT NULL
);
CREATE INDEX index_segments_by_user ON index_segments (user_id);
CREATE INDEX index_segments_due ON index_segments (due_at) WHERE due_at > 0;

CREATE TABLE index_pages (
    id      INTEGER PRIMARY KEY, -- segment << 20 | page
    user_id BIGINT NOT NULL,
    data    BLOB NOT NULL
);

CREATE TABLE vectors (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id BIGINT NOT NULL,
    ref     BIGINT NOT NULL,
    model   BIGINT NOT NULL, -- a hash of its name; 0 for a caller's own vector
    digest  BIGINT NOT NULL, -- of the document's text
    hash    BIGINT NOT NULL, -- of the model and the piece
    start   BIGINT NOT NULL,
    data    BLOB NOT NULL
);
CREATE INDEX vectors_by_user ON vectors (user_id, id);
CREATE INDEX vectors_by_ref ON vectors (ref);
CREATE INDEX vectors_by_hash ON vectors (hash, user_id);

CREATE TABLE vector_states (
    user_id    BIGINT PRIMARY KEY REFERENCES users (id),
    model      BIGINT NOT NULL DEFAULT 0,
    seq        BIGINT NOT NULL DEFAULT 0,
    backfill   BIGINT NOT NULL DEFAULT 0,
    backfilled BOOLEAN NOT NULL DEFAULT FALSE,
    turn       BIGINT NOT NULL DEFAULT 0,
    removed    BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE imports (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      BIGINT NOT NULL REFERENCES users (id),
    name         TEXT NOT NULL,
    status       TEXT NOT NULL,
    blob_id      BIGINT REFERENCES blobs (id), -- NULL once it has ended
    options      BLOB NOT NULL,
    records_done BIGINT NOT NULL DEFAULT 0,
    attempt      BIGINT NOT NULL DEFAULT 0,
    leased_until BIGINT NOT NULL DEFAULT 0,
    report       BLOB NOT NULL,
    UNIQUE (user_id, name)
);
CREATE INDEX imports_by_blob ON imports (blob_id) WHERE blob_id IS NOT NULL;
CREATE INDEX imports_running ON imports (leased_until) WHERE status = 'running';
