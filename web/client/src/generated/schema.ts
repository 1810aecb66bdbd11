// Generated from handlers/openapi.yaml by `npm run generate`. Do not edit.

export interface components {
    schemas: {
        /** @description Null is no limit. */
        Allowance: {
            requests_per_minute: number | null;
            storage_bytes: number | null;
        };
        AllowancePatch: {
            requests_per_minute?: number | null;
            storage_bytes?: number | null;
        } | null;
        Attachment: {
            caption: string;
            created_at: components["schemas"]["Time"];
            /** @description In seconds, for audio and video whose header gives it. */
            duration?: number;
            expires_at: components["schemas"]["OptionalTime"];
            height?: number;
            id: string;
            keep: boolean;
            metadata: components["schemas"]["Metadata"];
            mime_type: string;
            name: string;
            sha256: string;
            size: number;
            /** @description Why its content, or the rest of it, cannot be searched. */
            text_reason: string | null;
            text_status: components["schemas"]["TextStatus"];
            /** @enum {string} */
            type: "image" | "audio" | "video" | "file";
            width?: number;
        };
        /** @description The `id` of an upload, or a file's `data`. */
        AttachmentDraft: {
            caption?: string;
            /** @description Base64, or a data URL. */
            data?: string;
            id?: string;
            metadata?: components["schemas"]["Metadata"];
            mime_type?: string;
            name?: string;
        };
        Briefing: {
            created_at: components["schemas"]["OptionalTime"];
            /** @description The SHA-256 of the text, in hex. */
            hash: string;
            /** @description Only a frozen one has an id. */
            id: string | null;
            /** @description Markdown. */
            text: string;
            tokens: number;
        };
        Caller: {
            expires_at: components["schemas"]["OptionalTime"];
            /** @enum {string} */
            kind: "tenant" | "user" | "token" | "jwt";
            read_only: boolean;
            tenant: string;
            /** @description Null for a tenant key that names no user. */
            user: string | null;
        };
        Channel: {
            conversation_id: string | null;
            created_at: components["schemas"]["Time"];
            key: string;
            user: string;
        };
        Chunk: {
            /** @description Any JSON, relayed to followers. */
            data?: unknown;
            index: number;
            /** @description Adds to the message's content. */
            text?: string;
        };
        Comment: {
            actor: string;
            created_at: components["schemas"]["Time"];
            id: string;
            text: string;
        };
        Consolidation: {
            /** @description Only in the reply to the request that ran it. */
            actions?: {
                /** @enum {string} */
                action: "promote" | "merge" | "archive";
                into?: string;
                key: string;
                score?: number;
            }[];
            archived: number;
            dry_run: boolean;
            finished_at: components["schemas"]["OptionalTime"];
            id: string;
            merged: number;
            promoted: number;
            started_at: components["schemas"]["Time"];
            /** @enum {string} */
            status: "running" | "done" | "interrupted";
            /** @enum {string} */
            trigger: "schedule" | "request";
            /** @description It left work for the next run. */
            unfinished: boolean;
        };
        Consumer: {
            ack_wait: components["schemas"]["Seconds"];
            backoff: components["schemas"]["Seconds"];
            created_at: components["schemas"]["Time"];
            dead_letters: number;
            /** @description Wanted events that are not acknowledged, less the dead letters. */
            lag: number;
            max_attempts: number;
            name: string;
            origins: components["schemas"]["Strings"];
            types: components["schemas"]["Strings"];
            /** @description The part of the lag that has been handed out. */
            unacknowledged: number;
        };
        /** @description By default `ack_wait` is 30 seconds. `backoff` is 1 second, and doubles with each failure up to 10 minutes. */
        ConsumerDraft: {
            ack_wait?: components["schemas"]["Duration"];
            backoff?: components["schemas"]["Duration"];
            /**
             * @description Counts only when the consumer is made.
             * @default now
             * @enum {string}
             */
            from?: "start" | "now";
            /** @default 5 */
            max_attempts?: number;
            /**
             * @default [
             *       "live",
             *       "worker"
             *     ]
             */
            origins?: string[];
            /**
             * @description Types, or patterns such as `entry.*`.
             * @default [
             *       "*"
             *     ]
             */
            types?: string[];
        };
        Conversation: {
            archived: boolean;
            created_at: components["schemas"]["Time"];
            ended_at: components["schemas"]["OptionalTime"];
            expires_at: components["schemas"]["OptionalTime"];
            /** @description False if nothing is to be learned from it. */
            extract: boolean;
            id: components["schemas"]["ID"];
            last_message_at: components["schemas"]["OptionalTime"];
            /** @description The last message of the active branch. */
            leaf_id: string | null;
            /** @description On all branches. */
            message_count: number;
            metadata: components["schemas"]["Metadata"];
            /** @description Where what is learned from it goes. */
            namespace: string;
            pinned: boolean;
            /** @description The start of the active branch's latest text. */
            preview: string;
            /** @description Raised by each PATCH or automatic title that changes something. */
            revision: number;
            title: string;
            /** @description True once it is named for good, by the caller or after the first answer. */
            title_final: boolean;
            ttl: components["schemas"]["Seconds"];
            updated_at: components["schemas"]["Time"];
        };
        /** @description Its `ttl` runs from its last message. */
        ConversationDraft: {
            archived?: boolean;
            /** @description False if nothing is to be learned from it. */
            extract?: boolean;
            id?: components["schemas"]["GivenID"];
            metadata?: components["schemas"]["Metadata"];
            /** @default default */
            namespace?: string;
            pinned?: boolean;
            title?: string;
            ttl?: components["schemas"]["Duration"];
        };
        /** @description A `leaf_id` that names an inner message selects its newest descendant. */
        ConversationPatch: {
            archived?: boolean | null;
            /** @description False if nothing is to be learned from it. */
            extract?: boolean | null;
            leaf_id?: components["schemas"]["GivenID"];
            metadata?: components["schemas"]["Metadata"] | null;
            pinned?: boolean | null;
            title?: string | null;
            ttl?: components["schemas"]["Duration"];
        };
        /** @description Null on the last page. */
        Cursor: string | null;
        Decision: {
            actor: string;
            created_at: components["schemas"]["Time"];
            entry?: components["schemas"]["Entry"];
            id: string;
            /** @description Null if there was no entry, or it has been purged. */
            key: string | null;
            /** @enum {string} */
            op: "add" | "update" | "delete" | "noop" | "reject";
            reason: string;
            reverted_at: components["schemas"]["OptionalTime"];
            /** @description The version that it left current. */
            version: number | null;
        };
        /** @description `"90s"`, `"24h"`, `"30d"` or a number of seconds. */
        Duration: (string | number) | null;
        Entry: {
            /** @description How often recall or context has returned it. */
            access_count: number;
            actor: string;
            attribute: string;
            category: string;
            compact: string;
            confidence: components["schemas"]["Fraction"];
            content: string;
            /** @enum {string} */
            content_type: "text" | "markdown" | "json";
            created_at: components["schemas"]["Time"];
            deleted_at: components["schemas"]["OptionalTime"];
            duplicate_count: number;
            expires_at: components["schemas"]["OptionalTime"];
            importance: components["schemas"]["Fraction"];
            index?: components["schemas"]["Index"];
            key: components["schemas"]["ID"];
            kind: string;
            metadata: components["schemas"]["Metadata"];
            namespace: string;
            /**
             * @description What made this version.
             * @enum {string}
             */
            op: "create" | "update" | "delete" | "revert" | "archive";
            pinned: boolean;
            reason: string;
            recalled_at: components["schemas"]["OptionalTime"];
            reinforcement_count: number;
            related: components["schemas"]["Strings"];
            source: string;
            sources: components["schemas"]["Source"][];
            /** @enum {string} */
            status: "active" | "expired" | "deleted" | "superseded" | "hidden" | "archived";
            strength: number;
            subject: string;
            tags: components["schemas"]["Strings"];
            title: string;
            ttl: components["schemas"]["Seconds"];
            updated_at: components["schemas"]["Time"];
            version: number;
        };
        /** @description `content` is required. Without `ttl` an entry has its namespace's default; 0 is for ever. */
        EntryDraft: {
            actor?: components["schemas"]["GivenID"];
            /** @description What it gives the value of, such as `home`. A proposal for the same subject and attribute replaces it. */
            attribute?: string;
            category?: string;
            /** @description A short form for prompts. */
            compact?: string;
            /** @description 1 by default, and 0.5 for an insight. */
            confidence?: number;
            content?: string;
            /**
             * @default text
             * @enum {string}
             */
            content_type?: "text" | "markdown" | "json";
            /** @description Stored, and never returned. */
            embedding?: number[];
            /** @description By default from its cues and length. */
            importance?: number;
            index?: components["schemas"]["Index"];
            /**
             * @description A free label: fact, preference, episode, procedure, insight…
             * @default note
             */
            kind?: string;
            metadata?: components["schemas"]["Metadata"];
            pinned?: boolean;
            reason?: string;
            related?: components["schemas"]["Strings"];
            source?: string;
            sources?: components["schemas"]["Source"][];
            subject?: components["schemas"]["GivenID"];
            tags?: components["schemas"]["Strings"];
            title?: string;
            ttl?: components["schemas"]["Duration"];
        };
        /** @description Null restores a field's default. */
        EntryPatch: {
            actor?: components["schemas"]["GivenID"] | null;
            /** @description What it gives the value of, such as `home`. A proposal for the same subject and attribute replaces it. */
            attribute?: string | null;
            category?: string | null;
            /** @description A short form for prompts. */
            compact?: string | null;
            /** @description 1 by default, and 0.5 for an insight. */
            confidence?: number | null;
            content?: string;
            /** @enum {string|null} */
            content_type?: "text" | "markdown" | "json" | null;
            /** @description Stored, and never returned. */
            embedding?: number[] | null;
            /** @description By default from its cues and length. */
            importance?: number | null;
            index?: components["schemas"]["Index"];
            /** @description A free label: fact, preference, episode, procedure, insight… */
            kind?: string | null;
            metadata?: components["schemas"]["Metadata"] | null;
            pinned?: boolean | null;
            reason?: string | null;
            related?: components["schemas"]["Strings"] | null;
            source?: string | null;
            sources?: components["schemas"]["Source"][] | null;
            subject?: components["schemas"]["GivenID"] | null;
            tags?: components["schemas"]["Strings"] | null;
            title?: string | null;
            ttl?: components["schemas"]["Duration"];
        };
        Error: {
            error: {
                /** @enum {string} */
                code: "invalid" | "unauthenticated" | "forbidden" | "not_found" | "conflict" | "gone" | "version_mismatch" | "too_large" | "rejected" | "quota_exceeded" | "rate_limited" | "internal" | "unavailable";
                /** @description The field, parameter or header at fault, as in `messages[2].role`. */
                field?: string;
                /** @description The cause and the cure. */
                message: string;
            };
        };
        /** @description Names what changed, and never holds content. `gap` tells a consumer that the user's events up to `seq` are no longer kept. */
        Event: {
            actor?: string;
            attachment_id?: string;
            /** @description From a consumer; counts from 1. */
            attempt?: number;
            conversation_id?: string;
            created_at: components["schemas"]["Time"];
            /** @description From a consumer. */
            delivery_id?: string;
            key?: string;
            message_id?: string;
            namespace?: string;
            /** @enum {string} */
            origin: "live" | "worker" | "import" | "fork" | "sync";
            role?: components["schemas"]["Role"];
            /** @description Counts per user. */
            seq: number;
            task_id?: string;
            /** @enum {string} */
            type: "conversation.created" | "conversation.updated" | "conversation.deleted" | "conversation.ended" | "state.updated" | "user.erased" | "message.created" | "message.completed" | "message.updated" | "message.deleted" | "entry.created" | "entry.updated" | "entry.deleted" | "entry.expired" | "entry.purged" | "entry.hidden" | "entry.pruned" | "task.created" | "task.updated" | "task.claimed" | "task.closed" | "task.commented" | "task.deleted" | "attachment.created" | "attachment.updated" | "attachment.deleted" | "gap";
            user: string;
        };
        FormattedPage: {
            data: {
                [key: string]: unknown;
            }[];
            newer_cursor?: string | null;
            next_cursor: components["schemas"]["Cursor"];
            system?: string;
        };
        Fraction: number;
        Gates: {
            /** @description Since the last run; 3 are enough. */
            ended_conversations: number;
            last_run_at: components["schemas"]["OptionalTime"];
            next_check_at: components["schemas"]["OptionalTime"];
            /** @description Whether a nightly run would go ahead. */
            open: boolean;
            /** @description Recalled twice, and since the last run; 5 are enough. */
            recalled_entries: number;
            /** @description A day has passed since the last run. */
            rested: boolean;
            running: boolean;
        };
        /** @description An id. An integer is taken as its digits. */
        GivenID: components["schemas"]["ID"] | number;
        /** @description RFC 3339 with any offset, a date, or Unix seconds. */
        GivenTime: string | number;
        Hit: {
            attachment?: components["schemas"]["Attachment"];
            conversation?: components["schemas"]["Conversation"];
            /** @description With a message. */
            conversation_title?: string;
            entry?: components["schemas"]["Entry"];
            /** @description With `explain`. The first three add up, and the rest multiply the sum. */
            explanation?: {
                conversation?: number;
                in_period?: number;
                /** @description Below 1 if a better hit says nearly the same. */
                novelty?: number;
                period?: number;
                role?: number;
                /** @description The cosine of its nearest piece. */
                similarity?: number;
                speaker?: number;
                standing?: number;
                together?: number;
                /** @description Its place by meaning; 0 for none. */
                vector_rank?: number;
                when?: number;
                /** @description In a hybrid recall, its place by the parts above, from 1; 0 for none. */
                word_rank?: number;
                words?: number;
            };
            /** @description `[start, end)` pairs in the snippet, in UTF-16 units. */
            highlights: number[][];
            message?: components["schemas"]["Message"];
            score: components["schemas"]["Fraction"];
            /** @description True for an entry of the tenant's user `_shared`. */
            shared?: boolean;
            /** @description Plain text. */
            snippet: string;
            /**
             * @description Names the field that holds what was found.
             * @enum {string}
             */
            type: "message" | "entry" | "conversation" | "attachment";
        };
        /** @description 1 to 256 bytes without control characters, and not `.` or `..`. */
        ID: string;
        IdentityProvider: {
            audience: string;
            issuer: string;
            /** @description https, or http on loopback. */
            jwks_url: string;
            /** @default sub */
            user_claim?: string;
        };
        /** @description The counts are what this import added; `skipped` counts the conversations that added nothing, being known or broken. */
        Import: {
            attachments: number;
            conversations: number;
            created_at: components["schemas"]["Time"];
            entries: number;
            errors: {
                message: string;
                where: string;
            }[];
            format: string | null;
            id: string;
            messages: number;
            name: string;
            /** @description What was assumed or left out. */
            notes: string[];
            skipped: number;
            /** @enum {string} */
            status: "running" | "done" | "failed";
            tasks: number;
            updated_at: components["schemas"]["Time"];
        };
        /** @description Which fields of JSON content are searched: `false` for none, or paths such as `a.b`, `a[0]`, `a[*].b` and `$`. Without it, all. */
        Index: (false | components["schemas"]["Strings"]) | null;
        Key: {
            created_at: components["schemas"]["Time"];
            expires_at: components["schemas"]["OptionalTime"];
            /** @description Enough of the secret to recognise it. */
            hint: string;
            id: string;
            /** @description The secret, given only when it is issued. */
            key?: string;
            /** @enum {string} */
            kind: "tenant" | "user";
            name: string;
            read_only: boolean;
            user: string | null;
        };
        Message: {
            attachments: components["schemas"]["Attachment"][];
            /** @description Who spoke; not the owner. */
            author: string | null;
            content: string;
            conversation_id: components["schemas"]["ID"];
            created_at: components["schemas"]["Time"];
            external_id: string | null;
            /** @description The fields of the request that Hansard does not know. */
            extra?: {
                [key: string]: unknown;
            };
            /** @description Any JSON. Patching only this makes no revision. */
            feedback: unknown;
            id: components["schemas"]["ID"];
            metadata?: components["schemas"]["Metadata"];
            model: string | null;
            parent_id: string | null;
            /** @description As they were sent, except that base64 becomes `attachment:ID`. */
            parts?: unknown[] | null;
            provider: string | null;
            /** @description An `external_id`; it never sets the parent. */
            reply_to: string | null;
            revision: number;
            role: components["schemas"]["Role"];
            /** @description The server's order within the conversation. */
            seq: number;
            /** @description Its parent's children, itself among them, oldest first; of more than 200, the nearest. */
            sibling_ids: string[];
            stats?: components["schemas"]["Stats"];
            status: components["schemas"]["MessageStatus"];
            tool_call_id: string | null;
            tool_calls?: components["schemas"]["ToolCall"][];
            tool_name: string | null;
            updated_at: components["schemas"]["Time"];
        };
        MessageBatch: {
            /** @description For the first message. */
            expect_leaf?: string | null;
            messages: components["schemas"]["MessageDraft"][];
            /** @description For the first message. */
            parent_id?: string | null;
        };
        /**
         * @description An OpenAI chat message, an Anthropic message or an AI SDK UIMessage will do as it is. `role` is
         *     required, except in a channel.
         */
        MessageDraft: {
            /**
             * @description Whether the message becomes the leaf.
             * @default true
             */
            activate?: boolean;
            attachments?: components["schemas"]["AttachmentDraft"][];
            author?: components["schemas"]["GivenID"];
            /** @description Text, or parts. */
            content?: (string | unknown[]) | null;
            created_at?: components["schemas"]["GivenTime"];
            /** @description Gives 412 if the leaf is another; null expects an empty conversation. */
            expect_leaf?: string | null;
            external_id?: components["schemas"]["GivenID"];
            /** @description Any JSON. Patching only this makes no revision. */
            feedback?: unknown;
            id?: components["schemas"]["GivenID"];
            metadata?: components["schemas"]["Metadata"];
            model?: string;
            /** @description Starts a branch there, or a new root if null. Without it the message follows the active leaf. */
            parent_id?: string | null;
            parts?: unknown[];
            provider?: string;
            reply_to?: components["schemas"]["GivenID"];
            role?: components["schemas"]["Role"];
            stats?: components["schemas"]["Stats"];
            status?: components["schemas"]["MessageStatus"];
            tool_call_id?: string;
            /** @description `{id, name, arguments}`, or OpenAI's nested form. */
            tool_calls?: Record<string, unknown>[];
            tool_name?: string;
        } & {
            [key: string]: unknown;
        };
        MessagePage: {
            data: components["schemas"]["Message"][];
            /** @description With `around`, the cursor of the page after this one. */
            newer_cursor?: string | null;
            next_cursor: components["schemas"]["Cursor"];
        };
        /** @description A message stays where it is, so `parent_id`, `expect_leaf` and `activate` give 400. */
        MessagePatch: {
            attachments?: components["schemas"]["AttachmentDraft"][] | null;
            author?: components["schemas"]["GivenID"] | null;
            /** @description Text, or parts. */
            content?: (string | unknown[]) | null;
            created_at?: components["schemas"]["GivenTime"] | null;
            external_id?: components["schemas"]["GivenID"] | null;
            /** @description Any JSON. Patching only this makes no revision. */
            feedback?: unknown;
            metadata?: components["schemas"]["Metadata"] | null;
            model?: string | null;
            parts?: unknown[] | null;
            provider?: string | null;
            reply_to?: components["schemas"]["GivenID"] | null;
            role?: components["schemas"]["Role"];
            stats?: components["schemas"]["Stats"];
            status?: components["schemas"]["MessageStatus"] | null;
            tool_call_id?: string | null;
            /** @description `{id, name, arguments}`, or OpenAI's nested form. */
            tool_calls?: Record<string, unknown>[] | null;
            tool_name?: string | null;
        } & {
            [key: string]: unknown;
        };
        /** @enum {string} */
        MessageStatus: "complete" | "streaming" | "cancelled" | "interrupted";
        /** @description Your own JSON, kept as it was sent. */
        Metadata: {
            [key: string]: unknown;
        };
        Namespace: {
            created_at: components["schemas"]["Time"];
            default_ttl: components["schemas"]["Seconds"];
            embedding_dim: number | null;
            forget_below: number | null;
            half_life: components["schemas"]["Seconds"];
            id: string;
            max_entries: number;
            max_size_bytes: number;
            stats: {
                active: number;
                /** @description Of the active entries. */
                bytes: number;
                deleted: number;
                expired: number;
            };
        };
        /** @description An entry's strength halves every `half_life`, and the sweeper deletes it below `forget_below` unless it is pinned. */
        NamespaceSettings: {
            default_ttl?: components["schemas"]["Duration"];
            /** @description The length that embeddings must have. */
            embedding_dim?: number | null;
            forget_below?: number | null;
            half_life?: components["schemas"]["Duration"];
            /** @default 100000 */
            max_entries?: number | null;
            /** @default 104857600 */
            max_size_bytes?: number | null;
        };
        /** Format: date-time */
        OptionalTime: string | null;
        Preferences: {
            /** @description Whether anything is learned from the messages that come. */
            extract: boolean;
        };
        /** @description 0 is the highest, and a new task has 2. */
        Priority: number;
        /** @description Null is the default, which is 30 days for events and for good otherwise. */
        RetentionPatch: {
            conversations?: components["schemas"]["Duration"];
            entries?: components["schemas"]["Duration"];
            events?: components["schemas"]["Duration"];
        } | null;
        /** @enum {string} */
        Role: "system" | "developer" | "user" | "assistant" | "tool";
        /** @description A duration in seconds; null for none. */
        Seconds: number | null;
        Source: {
            conversation_id: string;
            message_id: string;
        };
        Stats: ({
            input_tokens?: number | null;
            latency_ms?: number | null;
            output_tokens?: number | null;
            tokens_per_second?: number | null;
            total_tokens?: number | null;
            ttft_ms?: number | null;
        } & {
            [key: string]: unknown;
        }) | null;
        Status: {
            /** @description 0 when the built-in workers have handled all of this tenant's events. */
            pending: number;
            workers: {
                name: string;
                pending: number;
            }[];
        };
        Stored: {
            /** @description What counts toward storage quotas. */
            bytes: number;
            conversations: number;
            messages: number;
        };
        StreamChunk: {
            /** @description Any JSON, as its writer sent it. */
            data?: unknown;
            index: number;
            message_id: string;
            /** @description Adds to the text so far. */
            text?: string;
        };
        StreamText: {
            message_id: string;
            /** @description Replaces the text so far. */
            text: string;
        };
        Strings: string[];
        SyncLink: {
            holder: string | null;
            /** @description The seq of the user's newest event. */
            last_event: number;
            leased_until: components["schemas"]["OptionalTime"];
            name: string;
            state: components["schemas"]["Metadata"];
            updated_at: components["schemas"]["Time"];
        };
        SyncLinks: {
            data: components["schemas"]["SyncLink"][];
            next_cursor: components["schemas"]["Cursor"];
            /** @description Names this user on this server. */
            replica: string;
        };
        SyncRecord: {
            /** @description Equal for equal copies. */
            digest?: string;
            /** @description Why the server could not take the other's copy. */
            error?: {
                code: string;
                field?: string;
                message: string;
            };
            /** @description Drop a task's dependency that would close a cycle, which otherwise gives the error `conflict`. */
            force?: boolean;
            key: string;
            namespace: string;
            /** @description One server's copy. Pass it on byte for byte, and rely on nothing in it. */
            state?: {
                [key: string]: unknown;
            };
            /** @enum {string} */
            type: "entry" | "task";
        };
        SyncRecordPage: {
            data: components["schemas"]["SyncRecord"][];
            next_cursor: components["schemas"]["Cursor"];
        };
        SyncRecords: {
            records: components["schemas"]["SyncRecord"][];
        };
        Task: {
            assignee: string | null;
            /** @description Those of `depends_on` that are not closed. */
            blocked_by: string[];
            /** @description The tasks that depend on this one. */
            blocks: string[];
            closed_at: components["schemas"]["OptionalTime"];
            comments: components["schemas"]["Comment"][];
            created_at: components["schemas"]["Time"];
            created_by: string;
            depends_on: components["schemas"]["Strings"];
            description: string;
            id: components["schemas"]["ID"];
            labels: components["schemas"]["Strings"];
            metadata: components["schemas"]["Metadata"];
            namespace: string;
            priority: components["schemas"]["Priority"];
            revision: number;
            status: components["schemas"]["TaskStatus"];
            title: string;
            type: components["schemas"]["TaskType"];
            updated_at: components["schemas"]["Time"];
        };
        TaskDraft: {
            actor?: components["schemas"]["GivenID"];
            assignee?: string | null;
            /** @description Tasks of the same namespace. It replaces the list. */
            depends_on?: components["schemas"]["GivenID"][] | null;
            description?: string | null;
            id?: components["schemas"]["GivenID"];
            labels?: string[] | null;
            metadata?: components["schemas"]["Metadata"];
            priority?: components["schemas"]["Priority"];
            status?: components["schemas"]["TaskStatus"];
            title: string;
            type?: components["schemas"]["TaskType"];
        };
        TaskPage: {
            data: components["schemas"]["Task"][];
            next_cursor: components["schemas"]["Cursor"];
        };
        TaskPatch: {
            actor?: components["schemas"]["GivenID"] | null;
            assignee?: string | null;
            /** @description Tasks of the same namespace. It replaces the list. */
            depends_on?: components["schemas"]["GivenID"][] | null;
            description?: string | null;
            labels?: string[] | null;
            metadata?: components["schemas"]["Metadata"] | null;
            priority?: components["schemas"]["Priority"] | null;
            status?: components["schemas"]["TaskStatus"] | null;
            title?: string;
            type?: components["schemas"]["TaskType"] | null;
        };
        /** @enum {string} */
        TaskStatus: "open" | "in_progress" | "blocked" | "closed" | "deferred";
        /** @enum {string} */
        TaskType: "task" | "bug" | "feature" | "chore" | "epic";
        Tenant: {
            created_at: components["schemas"]["Time"];
            /** @description Whether anything is learned from its conversations. */
            extract: boolean;
            id: components["schemas"]["ID"];
            identity_providers: components["schemas"]["IdentityProvider"][];
            /** @description Given only when the tenant is created. */
            key?: string;
            limits: components["schemas"]["Allowance"];
            /** @description Its budget at the chat model; null is no limit. */
            model_tokens_per_day: number | null;
            model_tokens_today: number;
            /** @description How long idle conversations, events, and expired or deleted entries are kept. Null is for good. */
            retention: {
                conversations: components["schemas"]["Seconds"];
                entries: components["schemas"]["Seconds"];
                events: number;
            };
            /** @description Whether its conversations are given titles. */
            titles: boolean;
            user_limits: components["schemas"]["Allowance"];
        };
        /**
         * @description How much of a file's content has been read for search.
         * @enum {string}
         */
        TextStatus: "pending" | "complete" | "partial" | "none";
        /** Format: date-time */
        Time: string;
        Token: {
            expires_at: components["schemas"]["Time"];
            read_only: boolean;
            token: string;
            user: string;
        };
        ToolCall: {
            /** @description Text or JSON, as it was sent. */
            arguments: unknown;
            id: string | null;
            name: string;
        } & {
            [key: string]: unknown;
        };
        Usage: {
            /** @description Of their content. */
            bytes: number;
            /** Format: date */
            day: string;
            input_tokens: number;
            messages: number;
            model: string | null;
            output_tokens: number;
            total_tokens: number;
        };
        User: {
            /** @description What counts toward storage quotas. */
            bytes: number;
            conversations: number;
            created_at: components["schemas"]["Time"];
            id: string;
            messages: number;
            updated_at: components["schemas"]["Time"];
        };
    };
    responses: {
        /** @description The message, or a batch's messages. 200 says that all were stored before. */
        Appended: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Message"] | components["schemas"]["MessagePage"];
            };
        };
        /** @description The attachment. */
        Attachment: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Attachment"];
            };
        };
        /** @description The file, or the range of it that was asked for. */
        Bytes: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "*/*": unknown;
            };
        };
        /** @description The consumer. */
        Consumer: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Consumer"];
            };
        };
        /** @description The conversation. */
        Conversation: {
            headers: {
                ETag: components["headers"]["ETag"];
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Conversation"];
            };
        };
        /** @description How many deliveries it applied to. */
        Count: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    count: number;
                };
            };
        };
        /** @description Deleted. */
        Deleted: {
            headers: {
                [name: string]: unknown;
            };
            content?: never;
        };
        /** @description The message as it now is. It is null if it was deleted, or has not come yet. */
        Delivered: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    conversation_id: string | null;
                    deleted: boolean;
                    message: components["schemas"]["Message"] | null;
                    user: string;
                };
            };
        };
        /** @description A page of entries. */
        Entries: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    data: components["schemas"]["Entry"][];
                    next_cursor: components["schemas"]["Cursor"];
                };
            };
        };
        /** @description The entry. */
        Entry: {
            headers: {
                ETag: components["headers"]["ETag"];
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Entry"];
            };
        };
        /**
         * @description 400 `invalid`, 401 `unauthenticated`, 403 `forbidden`, 404 `not_found`, 405 `invalid`, 409 `conflict`,
         *     410 `gone`, 412 `version_mismatch`, 413 `too_large`, 422 `rejected` or `quota_exceeded`, 500 `internal`,
         *     429 `rate_limited` and 503 `unavailable` (both with `Retry-After`).
         */
        Error: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Error"];
            };
        };
        /** @description The import. */
        Import: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Import"];
            };
        };
        /** @description The key, with its secret. */
        Key: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Key"];
            };
        };
        /** @description The message. */
        Message: {
            headers: {
                ETag: components["headers"]["ETag"];
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Message"];
            };
        };
        /** @description A page of messages. */
        Messages: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["MessagePage"];
            };
        };
        /** @description The namespace. */
        Namespace: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Namespace"];
            };
        };
        /** @description How far the stream has come. */
        Progress: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    message_id: string;
                    next_index: number;
                };
            };
        };
        /** @description The user's state, the conversation's, and the second merged over the first. */
        States: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    conversation: components["schemas"]["Metadata"];
                    effective: components["schemas"]["Metadata"];
                    user: components["schemas"]["Metadata"];
                };
            };
        };
        /** @description The task. */
        Task: {
            headers: {
                ETag: components["headers"]["ETag"];
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Task"];
            };
        };
        /** @description The tenant. */
        Tenant: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Tenant"];
            };
        };
    };
    parameters: {
        /** @description A user's credential, for clients that cannot send headers. */
        AccessToken: string;
        /** @description Who makes the change; the user by default. */
        Actor: string;
        /** @description Read as of this time: RFC 3339, a date or Unix seconds. */
        AsOf: string;
        /** @description Make the conversation if it is missing. */
        Create: boolean;
        /** @description The last page's `next_cursor`. */
        Cursor: string;
        /** @description Ask the browser to save the file. */
        Download: boolean;
        ID: components["schemas"]["ID"];
        /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
        IdempotencyKey: string;
        /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
        IfMatch: string;
        /** @description Create only. What exists gives 412. */
        IfNoneMatch: "*";
        Key: components["schemas"]["ID"];
        /** @description Resume after this event. */
        LastEventID: string;
        Limit: number;
        MessageID: components["schemas"]["ID"];
        Name: components["schemas"]["ID"];
        /** @description Labels joined by dots. */
        Namespace: components["schemas"]["ID"];
        /** @description RFC 3339, a date or Unix seconds. */
        Since: string;
        /** @description Delete the descendants too. */
        Subtree: boolean;
        /** @description RFC 3339, a date or Unix seconds. */
        Until: string;
        /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
        User: string;
    };
    requestBodies: never;
    headers: {
        /** @description The revision or version, for `If-Match`. */
        ETag: string;
    };
    pathItems: never;
}
export interface operations {
    getReference: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The reference. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/yaml": unknown;
                    "text/plain": unknown;
                };
            };
        };
    };
    listAttachments: {
        parameters: {
            query?: {
                conversation_id?: string;
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                /** @description Only those that messages of this role use. */
                role?: components["schemas"]["Role"];
                /** @description RFC 3339, a date or Unix seconds. */
                since?: components["parameters"]["Since"];
                type?: "image" | "audio" | "video" | "file";
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of attachments. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Attachment"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    uploadAttachment: {
        parameters: {
            query?: {
                caption?: string;
                keep?: boolean;
                /** @description A JSON object. */
                metadata?: string;
                name?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
                "multipart/form-data": {
                    caption?: string;
                    /** Format: binary */
                    file: string;
                    keep?: boolean;
                    metadata?: string;
                    name?: string;
                };
            };
        };
        responses: {
            201: components["responses"]["Attachment"];
            default: components["responses"]["Error"];
        };
    };
    getAttachment: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Attachment"];
            default: components["responses"]["Error"];
        };
    };
    deleteAttachment: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    getAttachmentContent: {
        parameters: {
            query?: {
                /** @description Ask the browser to save the file. */
                download?: components["parameters"]["Download"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Bytes"];
            206: components["responses"]["Bytes"];
            /** @description The caller's copy is current. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The range is outside the file. */
            416: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    headAttachmentContent: {
        parameters: {
            query?: {
                /** @description Ask the browser to save the file. */
                download?: components["parameters"]["Download"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description As for GET, without the body. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getAttachmentText: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The text, which is empty unless some has been read. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        text: string;
                        text_reason: string | null;
                        text_status: components["schemas"]["TextStatus"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    signAttachmentURL: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    ttl?: components["schemas"]["Duration"];
                };
            };
        };
        responses: {
            /** @description The URL. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        expires_at: components["schemas"]["Time"];
                        url: string;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    eraseAuthor: {
        parameters: {
            query?: {
                /** @description From every user's data. It takes a tenant key, and no user. */
                all_users?: boolean;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                author: components["schemas"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    listChannels: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                prefix?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of channels. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Channel"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getChannel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The channel. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Channel"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteChannel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    deliverMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessageDraft"];
            };
        };
        responses: {
            200: components["responses"]["Delivered"];
            201: components["responses"]["Delivered"];
            default: components["responses"]["Error"];
        };
    };
    editChannelMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                external_id: components["schemas"]["ID"];
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    content: string;
                    edited_at?: components["schemas"]["GivenTime"];
                };
            };
        };
        responses: {
            200: components["responses"]["Delivered"];
            default: components["responses"]["Error"];
        };
    };
    deleteChannelMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                external_id: components["schemas"]["ID"];
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    resetChannel: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    external_id?: components["schemas"]["GivenID"];
                    keep_state?: boolean;
                };
            };
        };
        responses: {
            /** @description The conversation that is now current. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        conversation_id: string | null;
                        user: string;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    takeTurn: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                key: components["parameters"]["Key"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    external_id: components["schemas"]["GivenID"];
                    lease?: components["schemas"]["Duration"];
                };
            };
        };
        responses: {
            /** @description The turn. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        conversation_id: string | null;
                        expires_at: components["schemas"]["Time"];
                        user: string;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listConsumers: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of consumers. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Consumer"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getConsumer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Consumer"];
            default: components["responses"]["Error"];
        };
    };
    putConsumer: {
        parameters: {
            query?: never;
            header?: {
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ConsumerDraft"];
            };
        };
        responses: {
            200: components["responses"]["Consumer"];
            201: components["responses"]["Consumer"];
            default: components["responses"]["Error"];
        };
    };
    deleteConsumer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    ackEvents: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    ids: components["schemas"]["Strings"];
                };
            };
        };
        responses: {
            200: components["responses"]["Count"];
            default: components["responses"]["Error"];
        };
    };
    listDeadLetters: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Event"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    nackEvents: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    ids: components["schemas"]["Strings"];
                };
            };
        };
        responses: {
            200: components["responses"]["Count"];
            default: components["responses"]["Error"];
        };
    };
    pullEvents: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @default 100 */
                    max?: number;
                    wait?: components["schemas"]["Duration"];
                };
            };
        };
        responses: {
            /** @description The events, or none if the wait ended. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Event"][];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    redriveEvents: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    ids?: components["schemas"]["Strings"];
                };
            };
        };
        responses: {
            200: components["responses"]["Count"];
            default: components["responses"]["Error"];
        };
    };
    listConversations: {
        parameters: {
            query?: {
                archived?: "false" | "true" | "all";
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                namespace?: string;
                /** @description Text in the title, whatever its case and accents. */
                q?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of conversations. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Conversation"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createConversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ConversationDraft"];
            };
        };
        responses: {
            200: components["responses"]["Conversation"];
            201: components["responses"]["Conversation"];
            default: components["responses"]["Error"];
        };
    };
    getConversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Conversation"];
            default: components["responses"]["Error"];
        };
    };
    deleteConversation: {
        parameters: {
            query?: {
                /** @description Keep what was learned from it. */
                keep_entries?: boolean;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchConversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ConversationPatch"];
            };
        };
        responses: {
            200: components["responses"]["Conversation"];
            default: components["responses"]["Error"];
        };
    };
    autoTitle: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    final?: boolean;
                    title: string;
                };
            };
        };
        responses: {
            /** @description Whether it was set. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        applied: boolean;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    buildContext: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * @default openai
                     * @enum {string}
                     */
                    format?: "openai" | "anthropic" | "ai-sdk";
                    leaf_id?: components["schemas"]["GivenID"];
                    max_tokens: number;
                    /** @description Where to look; the conversation's own by default, and nowhere if empty. */
                    namespaces?: string[];
                    /** @description What to recall for; the newest user message by default. */
                    query?: string;
                    /** @description Takes the place of the system messages that the branch starts with. */
                    system?: string;
                };
            };
        };
        responses: {
            /** @description The prompt, and what went into it. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        entries: components["schemas"]["Entry"][];
                        messages: {
                            [key: string]: unknown;
                        }[];
                        recalled: components["schemas"]["Message"][];
                        /** @description Of the turns that did not fit. */
                        summary: string | null;
                        /** @description For `anthropic`. */
                        system?: string;
                        tokens: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    endConversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    summary?: string;
                };
            };
        };
        responses: {
            200: components["responses"]["Conversation"];
            default: components["responses"]["Error"];
        };
    };
    forkConversation: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    id?: components["schemas"]["GivenID"];
                    message_id?: components["schemas"]["GivenID"];
                    title?: string;
                };
            };
        };
        responses: {
            200: components["responses"]["Conversation"];
            201: components["responses"]["Conversation"];
            default: components["responses"]["Error"];
        };
    };
    listMessages: {
        parameters: {
            query?: {
                /** @description Centre the page on this message. `newer_cursor` then walks forward. */
                around?: string;
                /** @description `all` gives every message, by `seq`. */
                branch?: "active" | "all";
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                /**
                 * @description Give the page in another's shape, with its files' bytes put back. For `anthropic`, system messages are
                 *     the page's `system`. For `ai-sdk`, a page runs over its limit rather than part a call from its results.
                 */
                format?: "openai" | "anthropic" | "ai-sdk";
                /** @description `start` begins at the oldest and walks forward. */
                from?: "end" | "start";
                /** @description Read the branch that ends at this message. */
                leaf?: string;
                limit?: components["parameters"]["Limit"];
                role?: components["schemas"]["Role"];
                /** @description `lite` leaves out parts, tool_calls, stats, metadata and extra. */
                view?: "full" | "lite";
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of messages. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessagePage"] | components["schemas"]["FormattedPage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    appendMessages: {
        parameters: {
            query?: {
                /** @description Make the conversation if it is missing. */
                create?: components["parameters"]["Create"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessageDraft"] | components["schemas"]["MessageBatch"];
            };
        };
        responses: {
            200: components["responses"]["Appended"];
            201: components["responses"]["Appended"];
            default: components["responses"]["Error"];
        };
    };
    getMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Message"];
            default: components["responses"]["Error"];
        };
    };
    putMessage: {
        parameters: {
            query?: {
                /** @description Make the conversation if it is missing. */
                create?: components["parameters"]["Create"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MessageDraft"];
            };
        };
        responses: {
            200: components["responses"]["Message"];
            201: components["responses"]["Message"];
            default: components["responses"]["Error"];
        };
    };
    deleteMessage: {
        parameters: {
            query?: {
                /** @description Delete the descendants too. */
                subtree?: components["parameters"]["Subtree"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MessagePatch"];
            };
        };
        responses: {
            200: components["responses"]["Message"];
            default: components["responses"]["Error"];
        };
    };
    cancelMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Message"];
            default: components["responses"]["Error"];
        };
    };
    addChunks: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Chunk"] | {
                    chunks: components["schemas"]["Chunk"][];
                };
            };
        };
        responses: {
            200: components["responses"]["Progress"];
            201: components["responses"]["Progress"];
            default: components["responses"]["Error"];
        };
    };
    finishMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MessagePatch"];
            };
        };
        responses: {
            200: components["responses"]["Message"];
            default: components["responses"]["Error"];
        };
    };
    listRevisions: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
                message_id: components["parameters"]["MessageID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Messages"];
            default: components["responses"]["Error"];
        };
    };
    deleteMessages: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    ids: components["schemas"]["GivenID"][];
                };
            };
        };
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    getConversationState: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["States"];
            default: components["responses"]["Error"];
        };
    };
    deleteConversationState: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchConversationState: {
        parameters: {
            query?: {
                /** @description The values that this patch sets expire after it. */
                ttl?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Metadata"];
            };
        };
        responses: {
            200: components["responses"]["States"];
            default: components["responses"]["Error"];
        };
    };
    followStream: {
        parameters: {
            query?: {
                /** @description A user's credential, for clients that cannot send headers. */
                access_token?: components["parameters"]["AccessToken"];
                /** @description Speak the AI SDK's UI message stream. */
                format?: "ai-sdk";
                /** @description Follow this message instead. */
                message_id?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description Resume after this event. */
                "Last-Event-ID"?: components["parameters"]["LastEventID"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /**
             * @description Server-sent events. The schema is that of their data: for `chunk`, `text`, `end` and `error` in that order.
             *     With `format`, they are unnamed, and their data is the SDK's own.
             */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["StreamChunk"] | components["schemas"]["StreamText"] | components["schemas"]["Message"] | components["schemas"]["Error"];
                };
            };
            /** @description Nothing is streaming. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    listLearnedEntries: {
        parameters: {
            query: {
                conversation_id: string;
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                message_id?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entries"];
            default: components["responses"]["Error"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description A user's credential, for clients that cannot send headers. */
                access_token?: components["parameters"]["AccessToken"];
                /** @description The last `seq` that was seen. */
                after?: number;
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Where to begin without `after` or `Last-Event-ID`. */
                from?: "start" | "now";
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description Resume after this event. */
                "Last-Event-ID"?: components["parameters"]["LastEventID"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events, or a stream with one as the data of each server-sent event. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Event"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                    "text/event-stream": components["schemas"]["Event"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    exportData: {
        parameters: {
            query?: {
                /** @description Only this conversation. */
                conversation_id?: string;
                format?: "zip" | "jsonl" | "markdown";
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The export. If it fails part way, the connection is dropped. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": unknown;
                    "application/zip": unknown;
                    "text/markdown": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listImports: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of imports. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Import"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    startImport: {
        parameters: {
            query?: {
                /** @description For WhatsApp's dates. Found from the file unless given. */
                date_order?: "dmy" | "mdy" | "ymd";
                /** @description Let what is imported be sent to the embeddings endpoint. */
                embed?: boolean;
                /** @description Learn entries from the imported messages. */
                extract?: boolean;
                /** @description Found from the content unless given. */
                format?: "hansard" | "chatgpt" | "claude" | "openwebui" | "librechat" | "telegram" | "slack" | "discord" | "whatsapp" | "openai-jsonl" | "sharegpt" | "engram" | "markdown";
                name?: string;
                /** @description For times without a zone: a name or an offset. UTC unless given. */
                timezone?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
                "multipart/form-data": {
                    /** Format: binary */
                    file: string;
                };
            };
        };
        responses: {
            202: components["responses"]["Import"];
            default: components["responses"]["Error"];
        };
    };
    getImport: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Import"];
            default: components["responses"]["Error"];
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                /** @description Only this user's keys. */
                user?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of keys. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Key"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    name?: string;
                    /** @default false */
                    read_only?: boolean;
                    ttl?: components["schemas"]["Duration"];
                    user?: components["schemas"]["GivenID"];
                };
            };
        };
        responses: {
            201: components["responses"]["Key"];
            default: components["responses"]["Error"];
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    rotateKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    grace?: components["schemas"]["Duration"];
                };
            };
        };
        responses: {
            200: components["responses"]["Key"];
            default: components["responses"]["Error"];
        };
    };
    getCaller: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The caller. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    eraseSelf: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    listNamespaces: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                /** @description Whole labels: `u.1` matches `u.1.x` and not `u.10`. */
                prefix?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of namespaces. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Namespace"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getNamespace: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Namespace"];
            default: components["responses"]["Error"];
        };
    };
    putNamespace: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NamespaceSettings"];
            };
        };
        responses: {
            200: components["responses"]["Namespace"];
            201: components["responses"]["Namespace"];
            default: components["responses"]["Error"];
        };
    };
    deleteNamespace: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchNamespace: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NamespaceSettings"];
            };
        };
        responses: {
            200: components["responses"]["Namespace"];
            default: components["responses"]["Error"];
        };
    };
    createBriefing: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    actor?: components["schemas"]["GivenID"];
                    /** @description Keep it under an id. A read-only credential cannot. */
                    freeze?: boolean;
                    /** @default 2000 */
                    max_tokens?: number;
                };
            };
        };
        responses: {
            /** @description The briefing. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Briefing"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getBriefing: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The briefing. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Briefing"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteBriefing: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    capture: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryDraft"];
            };
        };
        responses: {
            /** @description What came of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        duplicates: number;
                        extracted: number;
                        rejected: number;
                        saved: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listConsolidations: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of runs. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Consolidation"][];
                        gates: components["schemas"]["Gates"];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    consolidate: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Change and record nothing. */
                    dry_run?: boolean;
                };
            };
        };
        responses: {
            /** @description The run, with its actions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Consolidation"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listDays: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of days. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            count: number;
                            date: string;
                        }[];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    addNote: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryDraft"] & {
                    /**
                     * Format: date
                     * @description Today in UTC by default.
                     */
                    date?: string;
                };
            };
        };
        responses: {
            201: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    listNotes: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                date: string;
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entries"];
            default: components["responses"]["Error"];
        };
    };
    listDecisions: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                key?: string;
                limit?: components["parameters"]["Limit"];
                op?: "add" | "update" | "delete" | "noop" | "reject";
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of decisions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Decision"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revertDecision: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The decision, with the entry as it now is. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Decision"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listEntries: {
        parameters: {
            query?: {
                /** @description Read as of this time: RFC 3339, a date or Unix seconds. */
                as_of?: components["parameters"]["AsOf"];
                category?: string;
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Include the namespaces below. */
                descendants?: boolean;
                key_prefix?: string;
                kind?: string;
                limit?: components["parameters"]["Limit"];
                /** @description An entry must have each one given. */
                related?: string[];
                /** @description RFC 3339, a date or Unix seconds. */
                since?: components["parameters"]["Since"];
                source?: string;
                status?: "active" | "expired" | "deleted" | "hidden" | "archived" | "all";
                subject?: string;
                /** @description An entry must have each one given. */
                tag?: string[];
                /** @description RFC 3339, a date or Unix seconds. */
                until?: components["parameters"]["Until"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entries"];
            default: components["responses"]["Error"];
        };
    };
    addEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryDraft"];
            };
        };
        responses: {
            200: components["responses"]["Entry"];
            201: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    getEntry: {
        parameters: {
            query?: {
                /** @description Read as of this time: RFC 3339, a date or Unix seconds. */
                as_of?: components["parameters"]["AsOf"];
                version?: number;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    putEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryDraft"];
            };
        };
        responses: {
            200: components["responses"]["Entry"];
            201: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    deleteEntry: {
        parameters: {
            query?: {
                actor?: string;
                /** @description Destroy its history too. */
                purge?: boolean;
                reason?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["EntryPatch"];
            };
        };
        responses: {
            200: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    reinforceEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    revertEntry: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    actor?: components["schemas"]["GivenID"];
                    reason?: string;
                    version: number;
                };
            };
        };
        responses: {
            200: components["responses"]["Entry"];
            default: components["responses"]["Error"];
        };
    };
    getTimeline: {
        parameters: {
            query?: {
                after?: number;
                before?: number;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Live entries, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        after: components["schemas"]["Entry"][];
                        before: components["schemas"]["Entry"][];
                        entry: components["schemas"]["Entry"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listVersions: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                key: components["parameters"]["Key"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entries"];
            default: components["responses"]["Error"];
        };
    };
    propose: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryDraft"] & {
                    key?: components["schemas"]["GivenID"];
                };
            };
        };
        responses: {
            /** @description The decision, with the entry as it left it. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Decision"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    suggestKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    content?: string;
                    kind?: string;
                    title?: string;
                    /** @description Another name for `kind`. */
                    type?: string;
                };
            };
        };
        responses: {
            /** @description The key, as `family/slug`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        key: string;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTasks: {
        parameters: {
            query?: {
                /** @description For whom they are ready; the user by default. */
                actor?: string;
                assignee?: string;
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Include the namespaces below. */
                descendants?: boolean;
                /** @description A task must have all that are given. */
                label?: components["schemas"]["Strings"];
                limit?: components["parameters"]["Limit"];
                priority?: components["schemas"]["Priority"];
                /** @description Only those that are open, wait for nothing, and are unassigned or the actor's. */
                ready?: boolean;
                status?: components["schemas"]["TaskStatus"];
                type?: components["schemas"]["TaskType"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of tasks. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskPage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description Create only. What exists gives 412. */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskDraft"];
            };
        };
        responses: {
            200: components["responses"]["Task"];
            201: components["responses"]["Task"];
            default: components["responses"]["Error"];
        };
    };
    getTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Error"];
        };
    };
    deleteTask: {
        parameters: {
            query?: {
                /** @description Who makes the change; the user by default. */
                actor?: components["parameters"]["Actor"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskPatch"];
            };
        };
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Error"];
        };
    };
    claimTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    actor: components["schemas"]["GivenID"];
                };
            };
        };
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Error"];
        };
    };
    closeTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    actor?: components["schemas"]["GivenID"];
                    /** @description It becomes a comment. */
                    reason?: string;
                };
            };
        };
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Error"];
        };
    };
    commentOnTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    actor?: components["schemas"]["GivenID"];
                    text: string;
                };
            };
        };
        responses: {
            /** @description The comment. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Comment"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    addDependency: {
        parameters: {
            query?: {
                /** @description Who makes the change; the user by default. */
                actor?: components["parameters"]["Actor"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
                other: components["schemas"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            201: components["responses"]["Task"];
            default: components["responses"]["Error"];
        };
    };
    removeDependency: {
        parameters: {
            query?: {
                /** @description Who makes the change; the user by default. */
                actor?: components["parameters"]["Actor"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
                /** @description The revision or version that the write expects, as in `"3"`. Any other gives 412. */
                "If-Match"?: components["parameters"]["IfMatch"];
            };
            path: {
                id: components["parameters"]["ID"];
                /** @description Labels joined by dots. */
                namespace: components["parameters"]["Namespace"];
                other: components["schemas"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    getPreferences: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preferences"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    patchPreferences: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    extract?: boolean | null;
                };
            };
        };
        responses: {
            /** @description The settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preferences"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    recall: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    author?: components["schemas"]["GivenID"];
                    categories?: components["schemas"]["Strings"];
                    conversation_id?: components["schemas"]["GivenID"];
                    /** @description Your own vector of the question. It is compared with all vectors of its length. */
                    embedding?: number[];
                    /** @description Give the parts of each score. */
                    explain?: boolean;
                    in?: ("messages" | "entries" | "conversations" | "attachments")[];
                    kinds?: components["schemas"]["Strings"];
                    /** @default 10 */
                    limit?: number;
                    metadata?: components["schemas"]["Metadata"];
                    min_importance?: components["schemas"]["Fraction"];
                    min_score?: components["schemas"]["Fraction"];
                    namespaces?: components["schemas"]["Strings"];
                    query?: string;
                    role?: components["schemas"]["Role"];
                    since?: components["schemas"]["GivenTime"];
                    source?: string;
                    tags?: components["schemas"]["Strings"];
                    until?: components["schemas"]["GivenTime"];
                };
            };
        };
        responses: {
            /** @description The hits, best first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        complete: boolean;
                        data: components["schemas"]["Hit"][];
                        /** @description Whether vectors took part. */
                        hybrid: boolean;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    search: {
        parameters: {
            query: {
                author?: string;
                /** @description Comma-separated. */
                categories?: string;
                conversation_id?: string;
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Any of messages, entries, conversations and attachments, comma-separated. */
                in?: string;
                /** @description Comma-separated. */
                kinds?: string;
                limit?: components["parameters"]["Limit"];
                min_importance?: number;
                min_score?: number;
                /** @description Comma-separated; each includes those below it. */
                namespaces?: string;
                q: string;
                role?: components["schemas"]["Role"];
                /** @description RFC 3339, a date or Unix seconds. */
                since?: components["parameters"]["Since"];
                source?: string;
                /** @description Comma-separated. */
                tags?: string;
                /** @description RFC 3339, a date or Unix seconds. */
                until?: components["parameters"]["Until"];
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of hits, best first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description False while the user's indexing backlog is too long to catch up within a request. */
                        complete: boolean;
                        data: components["schemas"]["Hit"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Tenant"];
            default: components["responses"]["Error"];
        };
    };
    patchSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    extract?: boolean | null;
                    retention?: components["schemas"]["RetentionPatch"];
                    titles?: boolean | null;
                    user_limits?: components["schemas"]["AllowancePatch"];
                };
            };
        };
        responses: {
            200: components["responses"]["Tenant"];
            default: components["responses"]["Error"];
        };
    };
    getSignedContent: {
        parameters: {
            query: {
                /** @description Ask the browser to save the file. */
                download?: components["parameters"]["Download"];
                signature: string;
            };
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Bytes"];
            206: components["responses"]["Bytes"];
            /** @description The caller's copy is current. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The range is outside the file. */
            416: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    headSignedContent: {
        parameters: {
            query: {
                /** @description Ask the browser to save the file. */
                download?: components["parameters"]["Download"];
                signature: string;
            };
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description As for GET, without the body. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getUserState: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["States"];
            default: components["responses"]["Error"];
        };
    };
    deleteUserState: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchUserState: {
        parameters: {
            query?: {
                /** @description The values that this patch sets expire after it. */
                ttl?: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Metadata"];
            };
        };
        responses: {
            200: components["responses"]["States"];
            default: components["responses"]["Error"];
        };
    };
    getStatus: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The backlog. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    exchangeSyncRecords: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SyncRecords"];
            };
        };
        responses: {
            /** @description This server's copies. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SyncRecords"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listSyncLinks: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All the links. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SyncLinks"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    holdSyncLink: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    holder: components["schemas"]["GivenID"];
                    lease?: components["schemas"]["Duration"];
                    state?: components["schemas"]["Metadata"];
                };
            };
        };
        responses: {
            /** @description The link. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SyncLink"];
                };
            };
            /** @description The link. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SyncLink"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteSyncLink: {
        parameters: {
            query?: never;
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path: {
                name: components["parameters"]["Name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    listSyncRecords: {
        parameters: {
            query: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                /** @description Those below it are included. */
                namespace: string;
            };
            header?: {
                /** @description The user that a tenant key acts for, percent-encoded. A user's own credential needs none. */
                "Hansard-User"?: components["parameters"]["User"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of records. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SyncRecordPage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTenants: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of tenants. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Tenant"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createTenant: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    extract?: boolean;
                    id: components["schemas"]["GivenID"];
                    identity_providers?: components["schemas"]["IdentityProvider"][];
                    limits?: components["schemas"]["AllowancePatch"];
                    model_tokens_per_day?: number | null;
                    retention?: components["schemas"]["RetentionPatch"];
                    titles?: boolean;
                    user_limits?: components["schemas"]["AllowancePatch"];
                };
            };
        };
        responses: {
            /** @description The tenant, with its key. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getTenant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Tenant"];
            default: components["responses"]["Error"];
        };
    };
    deleteTenant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
    patchTenant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    extract?: boolean | null;
                    identity_providers?: components["schemas"]["IdentityProvider"][] | null;
                    limits?: components["schemas"]["AllowancePatch"];
                    model_tokens_per_day?: number | null;
                    retention?: components["schemas"]["RetentionPatch"];
                    titles?: boolean | null;
                    user_limits?: components["schemas"]["AllowancePatch"];
                };
            };
        };
        responses: {
            200: components["responses"]["Tenant"];
            default: components["responses"]["Error"];
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409. */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @default false */
                    read_only?: boolean;
                    ttl?: components["schemas"]["Duration"];
                    user: components["schemas"]["GivenID"];
                };
            };
        };
        responses: {
            /** @description The token. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getUsage: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                /** @description RFC 3339, a date or Unix seconds. */
                since?: components["parameters"]["Since"];
                /** @description RFC 3339, a date or Unix seconds. */
                until?: components["parameters"]["Until"];
                /** @description Only this user's. */
                user?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of days, oldest first, and what is held now. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Usage"][];
                        next_cursor: components["schemas"]["Cursor"];
                        stored: components["schemas"]["Stored"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listUsers: {
        parameters: {
            query?: {
                /** @description The last page's `next_cursor`. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
                prefix?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of users. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["User"][];
                        next_cursor: components["schemas"]["Cursor"];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    eraseUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["ID"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: components["responses"]["Deleted"];
            default: components["responses"]["Error"];
        };
    };
}
