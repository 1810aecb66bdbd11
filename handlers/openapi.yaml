openapi: 3.0.3
info:
  title: Hansard
  version: "1"
  license: {name: Apache-2.0, url: "https://www.apache.org/licenses/LICENSE-2.0"}
  description: |
    Chat history and memory for many tenants and their users.

    **Credentials.** Send `Authorization: Bearer CREDENTIAL`. The operator key manages tenants and reads
    no content. A tenant key acts for the user named in `Hansard-User`. A user's key or token acts for that
    user alone. What a user owns is a 404 to everyone else.

    **Requests.** A JSON body is read whatever its Content-Type says. An unknown field or query parameter is
    a 400 that names it, except that a message keeps unknown fields under `extra`. `PATCH` is a JSON merge
    patch. Ids are percent-encoded in a path.

    **Replies.** Text comes back as it was sent, and your JSON keeps its key order and its digits. Later
    releases may add fields, event types and statuses, so ignore those that you do not know.

    **Retries.** A `POST` that lists `Idempotency-Key` honours it for 24 hours. The others store nothing or are safe to
    repeat as they are, and ignore it. Every reply has an `X-Request-Id`, which is in the server's log.
servers:
  - url: /
security:
  - bearer: []
tags:
  - {name: Conversations}
  - {name: Messages}
  - {name: Attachments}
  - {name: Memory}
  - {name: Curation}
  - {name: Tasks}
  - {name: Sync, description: What `hansard sync` calls.}
  - {name: Search}
  - {name: Events}
  - {name: Streams}
  - {name: State}
  - {name: Imports}
  - {name: Erasure}
  - {name: Channels, description: These routes take a tenant key.}
  - {name: Consumers, description: These routes take a tenant key.}
  - {name: Usage, description: These routes take a tenant key.}
  - {name: Keys, description: These routes take a tenant key.}
  - {name: Tenants, description: These routes take the operator key.}
  - {name: OpenAI, description: "Conversations and Files, for OpenAI's SDKs. Errors have OpenAI's shape."}
  - {name: LangGraph, description: "The Store API. The credential may also come in `x-api-key`."}
  - {name: MCP}
  - {name: Server}

paths:
  /:
    get:
      tags: [Server]
      operationId: getConsole
      summary: The console
      security: []
      responses:
        "200": {description: The page., content: {text/html: {}}}
        "304": {description: Unchanged since `If-None-Match`.}
        default: {$ref: "#/components/responses/Error"}
  /assets/{file}:
    get:
      tags: [Server]
      operationId: getAsset
      summary: A file of the console
      security: []
      parameters:
        - {name: file, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: The file., content: {"*/*": {}}}
        "304": {description: Unchanged since `If-None-Match`.}
        default: {$ref: "#/components/responses/Error"}
  /openapi.yaml:
    get:
      tags: [Server]
      operationId: getReference
      summary: This reference
      security: []
      responses:
        "200": {description: The reference., content: {application/yaml: {}, text/plain: {}}}
  /healthz:
    get:
      tags: [Server]
      operationId: getHealth
      summary: Whether the process is alive
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
    head:
      tags: [Server]
      operationId: headHealth
      summary: The same, for load balancers
      security: []
      responses:
        default: {description: "As for GET, without the body."}
  /readyz:
    get:
      tags: [Server]
      operationId: getReadiness
      summary: Whether the database answers
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
        default: {$ref: "#/components/responses/Error"}
    head:
      tags: [Server]
      operationId: headReadiness
      summary: The same, for load balancers
      security: []
      responses:
        default: {description: "As for GET, without the body."}

  /v1/tenants:
    post:
      tags: [Tenants]
      operationId: createTenant
      summary: Create a tenant and its first key
      description: An id that is taken gives 409.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: {$ref: "#/components/schemas/GivenID"}
                limits: {$ref: "#/components/schemas/AllowancePatch"}
                model_tokens_per_day: {type: integer, minimum: 1, nullable: true}
                user_limits: {$ref: "#/components/schemas/AllowancePatch"}
                extract: {type: boolean}
                titles: {type: boolean}
                retention: {$ref: "#/components/schemas/RetentionPatch"}
                identity_providers: {type: array, items: {$ref: "#/components/schemas/IdentityProvider"}}
      responses:
        "201":
          description: The tenant, with its key.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tenant"}}}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Tenants]
      operationId: listTenants
      summary: List tenants
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200":
          description: A page of tenants.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Tenant"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tenants/{id}:
    parameters:
      - {$ref: "#/components/parameters/ID"}
    get:
      tags: [Tenants]
      operationId: getTenant
      summary: Get a tenant
      responses:
        "200": {$ref: "#/components/responses/Tenant"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Tenants]
      operationId: patchTenant
      summary: Set a tenant's limits and identity providers
      description: An issuer and audience that are in use give 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                limits: {$ref: "#/components/schemas/AllowancePatch"}
                model_tokens_per_day: {type: integer, minimum: 1, nullable: true}
                user_limits: {$ref: "#/components/schemas/AllowancePatch"}
                extract: {type: boolean, nullable: true}
                titles: {type: boolean, nullable: true}
                retention: {$ref: "#/components/schemas/RetentionPatch"}
                identity_providers: {type: array, nullable: true, items: {$ref: "#/components/schemas/IdentityProvider"}}
      responses:
        "200": {$ref: "#/components/responses/Tenant"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Tenants]
      operationId: deleteTenant
      summary: Delete a tenant and all that its users own
      description: Its credentials stop working at once, and the sweeper then destroys its data.
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      tags: [Tenants]
      operationId: getMetrics
      summary: Prometheus metrics
      responses:
        "200": {description: The metrics of this process., content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Error"}

  /v1/keys:
    post:
      tags: [Keys]
      operationId: createKey
      summary: Create a tenant key, or a user's key
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string}
                user: {$ref: "#/components/schemas/GivenID"}
                read_only: {type: boolean, default: false}
                ttl: {$ref: "#/components/schemas/Duration"}
      responses:
        "201": {$ref: "#/components/responses/Key"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Keys]
      operationId: listKeys
      summary: List keys, without their secrets
      parameters:
        - {name: user, in: query, description: Only this user's keys., schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of keys.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Key"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/keys/{id}:
    delete:
      tags: [Keys]
      operationId: revokeKey
      summary: Revoke a key, and the tokens that it issued
      description: The tenant's last key that can write and does not expire gives 409.
      parameters: [{$ref: "#/components/parameters/ID"}]
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/keys/{id}/rotate:
    post:
      tags: [Keys]
      operationId: rotateKey
      summary: Replace a key with a new one
      description: The old key works for `grace` longer, and by default stops at once. One that rotates itself has five minutes by default, so that it can repeat a request whose reply was lost.
      parameters: [{$ref: "#/components/parameters/ID"}, {$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                grace: {$ref: "#/components/schemas/Duration"}
      responses:
        "200": {$ref: "#/components/responses/Key"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tokens:
    post:
      tags: [Keys]
      operationId: createToken
      summary: Issue a short-lived token for one user
      description: It lasts for `ttl` (an hour by default), or until the key that issued it ends.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [user]
              properties:
                user: {$ref: "#/components/schemas/GivenID"}
                ttl: {$ref: "#/components/schemas/Duration"}
                read_only: {type: boolean, default: false}
      responses:
        "201":
          description: The token.
          content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/status:
    get:
      tags: [Events]
      operationId: getStatus
      summary: The workers' backlog for this tenant
      description: Takes a tenant key.
      responses:
        "200":
          description: The backlog.
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/settings:
    get:
      tags: [Usage]
      operationId: getSettings
      summary: Get the tenant's limits and identity providers
      responses:
        "200": {$ref: "#/components/responses/Tenant"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Usage]
      operationId: patchSettings
      summary: Set the limits for each of the tenant's users
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                user_limits: {$ref: "#/components/schemas/AllowancePatch"}
                extract: {type: boolean, nullable: true}
                titles: {type: boolean, nullable: true}
                retention: {$ref: "#/components/schemas/RetentionPatch"}
      responses:
        "200": {$ref: "#/components/responses/Tenant"}
        default: {$ref: "#/components/responses/Error"}
  /v1/users:
    get:
      tags: [Usage]
      operationId: listUsers
      summary: List the users for whom something has been written, by id
      parameters:
        - {name: prefix, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of users.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/User"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/users/{id}:
    parameters:
      - {$ref: "#/components/parameters/ID"}
    get:
      tags: [Usage]
      operationId: getUser
      summary: Get what a user holds
      responses:
        "200":
          description: The user.
          content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Erasure]
      operationId: eraseUser
      summary: Erase a user
      description: All that they own is out of reach at once, and their keys and tokens are revoked. It is destroyed in the background.
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/me:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Server]
      operationId: getCaller
      summary: Whom the credential speaks for
      description: A tenant key need not name a user.
      responses:
        "200":
          description: The caller.
          content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Erasure]
      operationId: eraseSelf
      summary: Erase the calling user
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/authors/{author}:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {name: author, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    delete:
      tags: [Erasure]
      operationId: eraseAuthor
      summary: Erase what one speaker said, and the entries about them
      parameters:
        - {name: all_users, in: query, description: "From every user's data. It takes a tenant key, and no user.", schema: {type: boolean}}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/export:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Imports]
      operationId: exportData
      summary: Export all that the user owns
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [zip, jsonl, markdown], default: zip}}
        - {name: conversation_id, in: query, description: Only this conversation., schema: {type: string}}
      responses:
        "200":
          description: The export. If it fails part way, the connection is dropped.
          content:
            application/zip: {}
            application/x-ndjson: {}
            text/markdown: {}
        default: {$ref: "#/components/responses/Error"}
  /v1/usage:
    get:
      tags: [Usage]
      operationId: getUsage
      summary: Messages, bytes and tokens by day and model
      parameters:
        - {name: user, in: query, description: "Only this user's.", schema: {type: string}}
        - {$ref: "#/components/parameters/Since"}
        - {$ref: "#/components/parameters/Until"}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of days, oldest first, and what is held now.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor, stored]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Usage"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
                  stored: {$ref: "#/components/schemas/Stored"}
        default: {$ref: "#/components/responses/Error"}

  /v1/channels:
    get:
      tags: [Channels]
      operationId: listChannels
      summary: List channels by key
      parameters:
        - {name: prefix, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of channels.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Channel"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/channels/{key}:
    parameters:
      - {$ref: "#/components/parameters/Key"}
    get:
      tags: [Channels]
      operationId: getChannel
      summary: Get a channel's user and current conversation
      responses:
        "200":
          description: The channel.
          content: {application/json: {schema: {$ref: "#/components/schemas/Channel"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Channels]
      operationId: deleteChannel
      summary: Forget a channel
      description: Its key can then be bound to another user. Its conversations stay.
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/channels/{key}/messages:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Key"}
    post:
      tags: [Channels]
      operationId: deliverMessage
      summary: Append a message to a channel's conversation
      description: |
        A channel's first use binds it to `Hansard-User`, or else to the user `channel:KEY`; naming another later
        gives 409. `role` is `user` unless given, and a user's message needs `external_id`. A redelivery gives 200.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/MessageDraft"}}}
      responses:
        "200": {$ref: "#/components/responses/Delivered"}
        "201": {$ref: "#/components/responses/Delivered"}
        default: {$ref: "#/components/responses/Error"}
  /v1/channels/{key}/messages/{external_id}:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Key"}
      - {name: external_id, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    put:
      tags: [Channels]
      operationId: editChannelMessage
      summary: Edit a channel's message
      description: The newest `edited_at` wins. An edit that comes before its message is kept for it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [content]
              properties:
                content: {type: string}
                edited_at: {$ref: "#/components/schemas/GivenTime"}
      responses:
        "200": {$ref: "#/components/responses/Delivered"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Channels]
      operationId: deleteChannelMessage
      summary: Delete a channel's message, even one that has yet to come
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/channels/{key}/reset:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Key"}
    post:
      tags: [Channels]
      operationId: resetChannel
      summary: End a channel's conversation, and start another
      description: It happens once for each `external_id`.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                external_id: {$ref: "#/components/schemas/GivenID"}
                keep_state: {type: boolean}
      responses:
        "200":
          description: The conversation that is now current.
          content:
            application/json:
              schema:
                type: object
                required: [user, conversation_id]
                properties:
                  user: {type: string}
                  conversation_id: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}
  /v1/channels/{key}/turns:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Key"}
    post:
      tags: [Channels]
      operationId: takeTurn
      summary: Become the one replica that answers a message
      description: Others get 409 until the lease (a minute by default) ends, and for good once an assistant's message has this `reply_to`. Only the first kind has `Retry-After`, the seconds that are left of the lease.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [external_id]
              properties:
                external_id: {$ref: "#/components/schemas/GivenID"}
                lease: {$ref: "#/components/schemas/Duration"}
      responses:
        "201":
          description: The turn.
          content:
            application/json:
              schema:
                type: object
                required: [user, conversation_id, expires_at]
                properties:
                  user: {type: string}
                  conversation_id: {type: string, nullable: true}
                  expires_at: {$ref: "#/components/schemas/Time"}
        default: {$ref: "#/components/responses/Error"}

  /v1/consumers:
    get:
      tags: [Consumers]
      operationId: listConsumers
      summary: List consumers by name
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of consumers.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Consumer"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/consumers/{name}:
    parameters:
      - {$ref: "#/components/parameters/Name"}
    put:
      tags: [Consumers]
      operationId: putConsumer
      summary: Create a consumer, or replace its settings
      parameters:
        - {$ref: "#/components/parameters/IfNoneMatch"}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ConsumerDraft"}}}
      responses:
        "200": {$ref: "#/components/responses/Consumer"}
        "201": {$ref: "#/components/responses/Consumer"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Consumers]
      operationId: getConsumer
      summary: Get a consumer, with its lag
      responses:
        "200": {$ref: "#/components/responses/Consumer"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Consumers]
      operationId: deleteConsumer
      summary: Delete a consumer
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/consumers/{name}/pull:
    parameters:
      - {$ref: "#/components/parameters/Name"}
    post:
      tags: [Consumers]
      operationId: pullEvents
      summary: Take events to work on
      description: A user's events come in order, and none while earlier ones from another pull are unacknowledged. `wait` is cut to a minute.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                max: {type: integer, minimum: 1, maximum: 1000, default: 100}
                wait: {$ref: "#/components/schemas/Duration"}
      responses:
        "200":
          description: The events, or none if the wait ended.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Event"}}
        default: {$ref: "#/components/responses/Error"}
  /v1/consumers/{name}/ack:
    parameters:
      - {$ref: "#/components/parameters/Name"}
    post:
      tags: [Consumers]
      operationId: ackEvents
      summary: Say that events are done, or discard dead letters
      description: The `delivery_id` of an event that has since been delivered again is passed over.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties:
                ids: {$ref: "#/components/schemas/Strings"}
      responses:
        "200": {$ref: "#/components/responses/Count"}
        default: {$ref: "#/components/responses/Error"}
  /v1/consumers/{name}/nack:
    parameters:
      - {$ref: "#/components/parameters/Name"}
    post:
      tags: [Consumers]
      operationId: nackEvents
      summary: Say that events failed
      description: They come again after the backoff. The failure counts against each user's first event, which may become a dead letter.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties:
                ids: {$ref: "#/components/schemas/Strings"}
      responses:
        "200": {$ref: "#/components/responses/Count"}
        default: {$ref: "#/components/responses/Error"}
  /v1/consumers/{name}/redrive:
    parameters:
      - {$ref: "#/components/parameters/Name"}
    post:
      tags: [Consumers]
      operationId: redriveEvents
      summary: Have dead letters delivered again
      description: Without `ids`, all of them.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                ids: {$ref: "#/components/schemas/Strings"}
      responses:
        "200": {$ref: "#/components/responses/Count"}
        default: {$ref: "#/components/responses/Error"}
  /v1/consumers/{name}/dead-letters:
    parameters:
      - {$ref: "#/components/parameters/Name"}
    get:
      tags: [Consumers]
      operationId: listDeadLetters
      summary: List the events that a consumer gave up on
      parameters:
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of events.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}

  /v1/conversations:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [Conversations]
      operationId: createConversation
      summary: Create a conversation
      description: An id that exists gives 200 and changes nothing.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}, {$ref: "#/components/parameters/IfNoneMatch"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ConversationDraft"}}}
      responses:
        "200": {$ref: "#/components/responses/Conversation"}
        "201": {$ref: "#/components/responses/Conversation"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Conversations]
      operationId: listConversations
      summary: List conversations, pinned first and then by latest activity
      description: Add `metadata.KEY=VALUE` to keep those whose metadata has that value.
      parameters:
        - {name: q, in: query, description: "Text in the title, whatever its case and accents.", schema: {type: string}}
        - {name: archived, in: query, schema: {type: string, enum: ["false", "true", all], default: "false"}}
        - {name: namespace, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of conversations.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Conversation"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [Conversations]
      operationId: getConversation
      summary: Get a conversation
      responses:
        "200": {$ref: "#/components/responses/Conversation"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Conversations]
      operationId: patchConversation
      summary: Rename, pin or archive a conversation, or choose its branch
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ConversationPatch"}}}
      responses:
        "200": {$ref: "#/components/responses/Conversation"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Conversations]
      operationId: deleteConversation
      summary: Delete a conversation
      description: Its messages go with it, and so do the files and entries that came only from it. Its id can be used again.
      parameters:
        - {name: keep_entries, in: query, description: Keep what was learned from it., schema: {type: boolean}}
        - {$ref: "#/components/parameters/IfMatch"}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/auto-title:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
    post:
      tags: [Conversations]
      operationId: autoTitle
      summary: Set the title, unless the one there is final
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                title: {type: string}
                final: {type: boolean}
      responses:
        "200":
          description: Whether it was set.
          content:
            application/json:
              schema:
                type: object
                required: [applied]
                properties:
                  applied: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/fork:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
    post:
      tags: [Conversations]
      operationId: forkConversation
      summary: Copy a branch into a new conversation
      description: The branch ends at `message_id`, or at the active leaf. An `id` that exists gives 200 and changes nothing.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                message_id: {$ref: "#/components/schemas/GivenID"}
                id: {$ref: "#/components/schemas/GivenID"}
                title: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Conversation"}
        "201": {$ref: "#/components/responses/Conversation"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/end:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
    post:
      tags: [Conversations]
      operationId: endConversation
      summary: Close a sitting
      description: A `summary` becomes an `episode` entry in the conversation's namespace.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                summary: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Conversation"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/context:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Conversations]
      operationId: buildContext
      summary: Get the messages for the next prompt, within a budget of tokens
      description: If the system text and the newest turn alone do not fit, it gives 422. A read-only credential will do.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [max_tokens]
              properties:
                max_tokens: {type: integer, minimum: 1, maximum: 10000000}
                query: {type: string, description: What to recall for; the newest user message by default.}
                leaf_id: {$ref: "#/components/schemas/GivenID"}
                format: {type: string, enum: [openai, anthropic, ai-sdk], default: openai}
                system: {type: string, description: Takes the place of the system messages that the branch starts with.}
                namespaces: {type: array, items: {type: string}, description: "Where to look; the conversation's own by default, and nowhere if empty."}
      responses:
        "200":
          description: The prompt, and what went into it.
          content:
            application/json:
              schema:
                type: object
                required: [messages, tokens, summary, entries, recalled]
                properties:
                  system: {type: string, description: "For `anthropic`."}
                  messages: {type: array, items: {type: object, additionalProperties: true, required: [role]}}
                  tokens: {type: integer}
                  summary: {type: string, nullable: true, description: Of the turns that did not fit.}
                  entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
                  recalled: {type: array, items: {$ref: "#/components/schemas/Message"}}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/state:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
    get:
      tags: [State]
      operationId: getConversationState
      summary: Get a conversation's state
      responses:
        "200": {$ref: "#/components/responses/States"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [State]
      operationId: patchConversationState
      summary: Merge into a conversation's state
      parameters:
        - {name: ttl, in: query, description: "The values that this patch sets expire after it.", schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Metadata"}}}
      responses:
        "200": {$ref: "#/components/responses/States"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [State]
      operationId: deleteConversationState
      summary: Empty a conversation's state
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/state:
    parameters:
      - {$ref: "#/components/parameters/User"}
    get:
      tags: [State]
      operationId: getUserState
      summary: Get the user's own state
      responses:
        "200": {$ref: "#/components/responses/States"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [State]
      operationId: patchUserState
      summary: Merge into the user's own state
      parameters:
        - {name: ttl, in: query, description: "The values that this patch sets expire after it.", schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Metadata"}}}
      responses:
        "200": {$ref: "#/components/responses/States"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [State]
      operationId: deleteUserState
      summary: Empty the user's own state
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}

  /v1/conversations/{id}/messages:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Messages]
      operationId: appendMessages
      summary: Append a message, or a batch
      description: |
        A batch is stored whole or not at all. Repeating an id with the body that was first sent gives 200 and
        the message as it now is; another body gives 409. An unknown parent or attachment gives 422.
        Preconditions apply to each message, not to the conversation: `If-None-Match` refuses a repeat, and `If-Match`
        takes only a repeat. To guard the conversation, send `expect_leaf`.
      parameters:
        - {$ref: "#/components/parameters/Create"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/IfNoneMatch"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf: [{$ref: "#/components/schemas/MessageDraft"}, {$ref: "#/components/schemas/MessageBatch"}]
      responses:
        "200": {$ref: "#/components/responses/Appended"}
        "201": {$ref: "#/components/responses/Appended"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Messages]
      operationId: listMessages
      summary: Read a page of the active branch
      description: |
        A page is always oldest first. The first page is the newest, and its cursor walks back. A page ends
        early once it holds 32 MiB.
      parameters:
        - {name: from, in: query, description: "`start` begins at the oldest and walks forward.", schema: {type: string, enum: [end, start], default: end}}
        - {name: leaf, in: query, description: Read the branch that ends at this message., schema: {type: string}}
        - {name: branch, in: query, description: "`all` gives every message, by `seq`.", schema: {type: string, enum: [active, all], default: active}}
        - {name: around, in: query, description: "Centre the page on this message. `newer_cursor` then walks forward.", schema: {type: string}}
        - {name: role, in: query, schema: {$ref: "#/components/schemas/Role"}}
        - name: format
          in: query
          description: |
            Give the page in another's shape, with its files' bytes put back. For `anthropic`, system messages are
            the page's `system`. For `ai-sdk`, a page runs over its limit rather than part a call from its results.
          schema: {type: string, enum: [openai, anthropic, ai-sdk]}
        - {name: view, in: query, description: "`lite` leaves out parts, tool_calls, stats, metadata and extra.", schema: {type: string, enum: [full, lite], default: full}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of messages.
          content:
            application/json:
              schema:
                anyOf: [{$ref: "#/components/schemas/MessagePage"}, {$ref: "#/components/schemas/FormattedPage"}]
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/messages/delete:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Messages]
      operationId: deleteMessages
      summary: Delete several messages
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties:
                ids: {type: array, items: {$ref: "#/components/schemas/GivenID"}}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/messages/{message_id}:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
      - {$ref: "#/components/parameters/MessageID"}
    get:
      tags: [Messages]
      operationId: getMessage
      summary: Get a message
      responses:
        "200": {$ref: "#/components/responses/Message"}
        default: {$ref: "#/components/responses/Error"}
    put:
      tags: [Messages]
      operationId: putMessage
      summary: Insert a message, or replace it
      description: A change raises `revision`. A message cannot move to another parent (409).
      parameters:
        - {$ref: "#/components/parameters/Create"}
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/IfNoneMatch"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/MessageDraft"}}}
      responses:
        "200": {$ref: "#/components/responses/Message"}
        "201": {$ref: "#/components/responses/Message"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Messages]
      operationId: patchMessage
      summary: Edit some of a message's fields
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/MessagePatch"}}}
      responses:
        "200": {$ref: "#/components/responses/Message"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Messages]
      operationId: deleteMessage
      summary: Delete a message
      description: Its children go to its parent. Its revisions go with it, and so do the files and entries that came only from it.
      parameters: [{$ref: "#/components/parameters/Subtree"}, {$ref: "#/components/parameters/IfMatch"}]
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/messages/{message_id}/revisions:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
      - {$ref: "#/components/parameters/MessageID"}
    get:
      tags: [Messages]
      operationId: listRevisions
      summary: List a message's revisions, from the present one back
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200": {$ref: "#/components/responses/Messages"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/messages/{message_id}/chunks:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
      - {$ref: "#/components/parameters/MessageID"}
    post:
      tags: [Streams]
      operationId: addChunks
      summary: Add to a streaming message
      description: A repeat gives 200. A gap, another chunk under a used index, or a message that no longer streams gives 409.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - {$ref: "#/components/schemas/Chunk"}
                - {type: object, required: [chunks], properties: {chunks: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Chunk"}}}}
      responses:
        "200": {$ref: "#/components/responses/Progress"}
        "201": {$ref: "#/components/responses/Progress"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/messages/{message_id}/finish:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
      - {$ref: "#/components/parameters/MessageID"}
    post:
      tags: [Streams]
      operationId: finishMessage
      summary: Complete a streaming message, with a last patch
      description: A message that was cancelled gives 409. So does an interrupted one, unless the patch has text. A `status` must be `complete`.
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/MessagePatch"}}}
      responses:
        "200": {$ref: "#/components/responses/Message"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/messages/{message_id}/cancel:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
      - {$ref: "#/components/parameters/MessageID"}
    post:
      tags: [Streams]
      operationId: cancelMessage
      summary: Stop a streaming message, and keep its text so far
      description: A message that has ended is returned as it is.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Message"}
        default: {$ref: "#/components/responses/Error"}
  /v1/conversations/{id}/stream:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
    get:
      tags: [Streams]
      operationId: followStream
      summary: Follow the newest streaming message
      description: |
        `chunk` events from the first or after `Last-Event-ID`, then `end` with the whole message, or `error` if it is
        deleted. A message that has ended gives only `end`. A `text` event replaces the text so far, if the message was
        created with some or is edited. Before the first chunk comes an `id` without data, to resume from.
      parameters:
        - {name: message_id, in: query, description: "Follow this message instead.", schema: {type: string}}
        - {name: format, in: query, description: "Speak the AI SDK's UI message stream.", schema: {type: string, enum: [ai-sdk]}}
        - {$ref: "#/components/parameters/LastEventID"}
        - {$ref: "#/components/parameters/AccessToken"}
      responses:
        "200":
          description: |
            Server-sent events. The schema is that of their data: for `chunk`, `text`, `end` and `error` in that order.
            With `format`, they are unnamed, and their data is the SDK's own.
          content:
            text/event-stream:
              schema:
                anyOf:
                  - {$ref: "#/components/schemas/StreamChunk"}
                  - {$ref: "#/components/schemas/StreamText"}
                  - {$ref: "#/components/schemas/Message"}
                  - {$ref: "#/components/schemas/Error"}
        "204": {description: Nothing is streaming.}
        default: {$ref: "#/components/responses/Error"}

  /v1/attachments:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [Attachments]
      operationId: uploadAttachment
      summary: Upload a file
      description: Its type is found from its bytes. An upload that no message uses is collected after 24 hours, unless it has `keep`.
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: caption, in: query, schema: {type: string}}
        - {name: metadata, in: query, description: A JSON object., schema: {type: string}}
        - {name: keep, in: query, schema: {type: boolean}}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/octet-stream: {schema: {type: string, format: binary}}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
                name: {type: string}
                caption: {type: string}
                metadata: {type: string}
                keep: {type: boolean}
      responses:
        "201": {$ref: "#/components/responses/Attachment"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Attachments]
      operationId: listAttachments
      summary: List attachments, newest first
      parameters:
        - {name: type, in: query, schema: {type: string, enum: [image, audio, video, file]}}
        - {name: conversation_id, in: query, schema: {type: string}}
        - {name: role, in: query, description: Only those that messages of this role use., schema: {$ref: "#/components/schemas/Role"}}
        - {$ref: "#/components/parameters/Since"}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of attachments.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Attachment"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/attachments/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [Attachments]
      operationId: getAttachment
      summary: Get an attachment's description
      responses:
        "200": {$ref: "#/components/responses/Attachment"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Attachments]
      operationId: deleteAttachment
      summary: Delete an attachment, and take it off its messages
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/attachments/{id}/content:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/ID"}
      - {$ref: "#/components/parameters/Download"}
    get:
      tags: [Attachments]
      operationId: getAttachmentContent
      summary: Get an attachment's bytes
      description: Honours `Range` and `If-None-Match`. A file that a browser could run is sent as a sandboxed download.
      responses:
        "200": {$ref: "#/components/responses/Bytes"}
        "206": {$ref: "#/components/responses/Bytes"}
        "304": {description: The caller's copy is current.}
        "416": {description: The range is outside the file.}
        default: {$ref: "#/components/responses/Error"}
    head:
      tags: [Attachments]
      operationId: headAttachmentContent
      summary: Get the headers of an attachment's bytes
      responses:
        default: {description: "As for GET, without the body."}
  /v1/attachments/{id}/text:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [Attachments]
      operationId: getAttachmentText
      summary: Get the text that was read from an attachment
      responses:
        "200":
          description: The text, which is empty unless some has been read.
          content:
            application/json:
              schema:
                type: object
                required: [text, text_status, text_reason]
                properties:
                  text: {type: string}
                  text_status: {$ref: "#/components/schemas/TextStatus"}
                  text_reason: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}
  /v1/attachments/{id}/url:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Attachments]
      operationId: signAttachmentURL
      summary: Make a URL that needs no credential
      description: It works for `ttl` (an hour by default), or until the attachment is deleted. A read-only credential may ask for one.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                ttl: {$ref: "#/components/schemas/Duration"}
      responses:
        "200":
          description: The URL.
          content:
            application/json:
              schema:
                type: object
                required: [url, expires_at]
                properties:
                  url: {type: string}
                  expires_at: {$ref: "#/components/schemas/Time"}
        default: {$ref: "#/components/responses/Error"}
  /v1/signed/{id}:
    parameters:
      - {$ref: "#/components/parameters/ID"}
      - {name: signature, in: query, required: true, schema: {type: string}}
      - {$ref: "#/components/parameters/Download"}
    get:
      tags: [Attachments]
      operationId: getSignedContent
      summary: Get an attachment's bytes by a signed URL
      description: A signature that is wrong or has expired gives 403.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Bytes"}
        "206": {$ref: "#/components/responses/Bytes"}
        "304": {description: The caller's copy is current.}
        "416": {description: The range is outside the file.}
        default: {$ref: "#/components/responses/Error"}
    head:
      tags: [Attachments]
      operationId: headSignedContent
      summary: Get the headers of a signed URL
      security: []
      responses:
        default: {description: "As for GET, without the body."}

  /v1/namespaces:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Memory]
      operationId: listNamespaces
      summary: List namespaces by name
      parameters:
        - {name: prefix, in: query, description: "Whole labels: `u.1` matches `u.1.x` and not `u.10`.", schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of namespaces.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Namespace"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    get:
      tags: [Memory]
      operationId: getNamespace
      summary: Get a namespace's settings and statistics
      responses:
        "200": {$ref: "#/components/responses/Namespace"}
        default: {$ref: "#/components/responses/Error"}
    put:
      tags: [Memory]
      operationId: putNamespace
      summary: Create a namespace, or replace its settings
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/NamespaceSettings"}}}
      responses:
        "200": {$ref: "#/components/responses/Namespace"}
        "201": {$ref: "#/components/responses/Namespace"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Memory]
      operationId: patchNamespace
      summary: Change some of a namespace's settings
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/NamespaceSettings"}}}
      responses:
        "200": {$ref: "#/components/responses/Namespace"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Memory]
      operationId: deleteNamespace
      summary: Destroy a namespace, its entries and their history
      description: The namespaces below it stay.
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/entries:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Memory]
      operationId: addEntry
      summary: Add an entry under a generated key
      description: The same text and subject as a live entry gives 200, and raises its `duplicate_count`. The longer TTL wins, and a pin and tags are added.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/EntryDraft"}}}
      responses:
        "200": {$ref: "#/components/responses/Entry"}
        "201": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Memory]
      operationId: listEntries
      summary: List entries, newest first
      parameters:
        - {name: descendants, in: query, description: Include the namespaces below., schema: {type: boolean}}
        - {name: key_prefix, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}}
        - {name: category, in: query, schema: {type: string}}
        - {name: source, in: query, schema: {type: string}}
        - {name: subject, in: query, schema: {type: string}}
        - {name: tag, in: query, description: An entry must have each one given., schema: {type: array, items: {type: string}}}
        - {name: related, in: query, description: An entry must have each one given., schema: {type: array, items: {type: string}}}
        - {name: status, in: query, schema: {type: string, enum: [active, expired, deleted, hidden, archived, all], default: active}}
        - {$ref: "#/components/parameters/Since"}
        - {$ref: "#/components/parameters/Until"}
        - {$ref: "#/components/parameters/AsOf"}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200": {$ref: "#/components/responses/Entries"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/entries/{key}:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Namespace"}
      - {$ref: "#/components/parameters/Key"}
    get:
      tags: [Memory]
      operationId: getEntry
      summary: Get an entry, as it is or as it was
      description: An entry that has expired or is deleted gives 404.
      parameters:
        - {name: version, in: query, schema: {type: integer, minimum: 1}}
        - {$ref: "#/components/parameters/AsOf"}
      responses:
        "200": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
    put:
      tags: [Memory]
      operationId: putEntry
      summary: Create an entry, or replace it
      description: A change makes the next version. Any write restarts the TTL. A full namespace gives 422.
      parameters: [{$ref: "#/components/parameters/IfMatch"}, {$ref: "#/components/parameters/IfNoneMatch"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/EntryDraft"}}}
      responses:
        "200": {$ref: "#/components/responses/Entry"}
        "201": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Memory]
      operationId: patchEntry
      summary: Change some of an entry's fields
      parameters: [{$ref: "#/components/parameters/IfMatch"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/EntryPatch"}}}
      responses:
        "200": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Memory]
      operationId: deleteEntry
      summary: Delete an entry
      parameters:
        - {name: purge, in: query, description: Destroy its history too., schema: {type: boolean}}
        - {name: actor, in: query, schema: {type: string}}
        - {name: reason, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/IfMatch"}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/entries/{key}/versions:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Namespace"}
      - {$ref: "#/components/parameters/Key"}
    get:
      tags: [Memory]
      operationId: listVersions
      summary: List an entry's versions, newest first
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200": {$ref: "#/components/responses/Entries"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/entries/{key}/revert:
    parameters:
      - {$ref: "#/components/parameters/User"}
      - {$ref: "#/components/parameters/Namespace"}
      - {$ref: "#/components/parameters/Key"}
    post:
      tags: [Memory]
      operationId: revertEntry
      summary: Make an earlier version the newest
      description: This also brings back an entry that has expired or is deleted.
      parameters: [{$ref: "#/components/parameters/IfMatch"}, {$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [version]
              properties:
                version: {type: integer, minimum: 1}
                actor: {$ref: "#/components/schemas/GivenID"}
                reason: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/entries/{key}/reinforce:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/Key"}]
    post:
      tags: [Curation]
      operationId: reinforceEntry
      summary: Raise an entry's confidence
      description: It gains a fifth of what it lacks of 1. No version is made.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      responses:
        "200": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/entries/{key}/timeline:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/Key"}]
    get:
      tags: [Curation]
      operationId: getTimeline
      summary: Get an entry with those made just before and after it
      parameters:
        - {name: before, in: query, schema: {type: integer, minimum: 0, maximum: 100, default: 5}}
        - {name: after, in: query, schema: {type: integer, minimum: 0, maximum: 100, default: 5}}
      responses:
        "200":
          description: Live entries, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [before, entry, after]
                properties:
                  before: {type: array, items: {$ref: "#/components/schemas/Entry"}}
                  entry: {$ref: "#/components/schemas/Entry"}
                  after: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/propose:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Curation]
      operationId: propose
      summary: Offer an entry to the gate, which decides what becomes of it
      description: Content such as "Forget where I live" deletes what it describes. A `reject` is a 200.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: "#/components/schemas/EntryDraft"}
                - type: object
                  properties:
                    key: {$ref: "#/components/schemas/GivenID"}
      responses:
        "200":
          description: The decision, with the entry as it left it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Decision"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/decisions:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    get:
      tags: [Curation]
      operationId: listDecisions
      summary: List proposals and automatic changes, newest first
      parameters:
        - {name: op, in: query, schema: {type: string, enum: [add, update, delete, noop, reject]}}
        - {name: key, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of decisions.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Decision"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/decisions/{id}/revert:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Curation]
      operationId: revertDecision
      summary: Undo a decision, as a new version
      description: It gets 409 if the entry has changed since, or the decision made no version.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      responses:
        "200":
          description: The decision, with the entry as it now is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Decision"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/capture:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Curation]
      operationId: capture
      summary: Propose the learnings in an agent's output
      description: The output is `content`. The other fields go to each learning.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/EntryDraft"}
      responses:
        "200":
          description: What came of them.
          content:
            application/json:
              schema:
                type: object
                required: [extracted, saved, duplicates, rejected]
                properties:
                  extracted: {type: integer}
                  saved: {type: integer}
                  duplicates: {type: integer}
                  rejected: {type: integer}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/suggest-key:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Curation]
      operationId: suggestKey
      summary: Get a stable key for a topic
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title: {type: string}
                content: {type: string}
                kind: {type: string}
                type: {type: string, description: Another name for `kind`.}
      responses:
        "200":
          description: The key, as `family/slug`.
          content:
            application/json:
              schema:
                type: object
                required: [key]
                properties:
                  key: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/daily:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Curation]
      operationId: addNote
      summary: Add a note to the daily log
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: "#/components/schemas/EntryDraft"}
                - type: object
                  properties:
                    date: {type: string, format: date, description: Today in UTC by default.}
      responses:
        "201": {$ref: "#/components/responses/Entry"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Curation]
      operationId: listDays
      summary: List the days that have notes, newest first
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200":
          description: A page of days.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {type: object, required: [date, count], properties: {date: {type: string}, count: {type: integer}}}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/daily/{date}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {name: date, in: path, required: true, schema: {type: string, format: date}}]
    get:
      tags: [Curation]
      operationId: listNotes
      summary: List a day's notes, oldest first, the archived ones too
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200": {$ref: "#/components/responses/Entries"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/consolidations:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Curation]
      operationId: consolidate
      summary: Consolidate now, whatever the gates say
      description: It gets 409 while another run is under way.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                dry_run: {type: boolean, description: Change and record nothing.}
      responses:
        "200":
          description: The run, with its actions.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Consolidation"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Curation]
      operationId: listConsolidations
      summary: List past runs, newest first, with the state of the gates
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200":
          description: A page of runs.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor, gates]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Consolidation"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
                  gates: {$ref: "#/components/schemas/Gates"}
        default: {$ref: "#/components/responses/Error"}
  /v1/preferences:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Curation]
      operationId: getPreferences
      summary: Get the user's own settings
      responses:
        "200":
          description: The settings.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Preferences"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Curation]
      operationId: patchPreferences
      summary: Change the user's own settings
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                extract: {type: boolean, nullable: true}
      responses:
        "200":
          description: The settings.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Preferences"}
        default: {$ref: "#/components/responses/Error"}
  /v1/entries:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Memory]
      operationId: listLearnedEntries
      summary: List what was learned from a conversation, or from one message
      parameters:
        - {name: conversation_id, in: query, required: true, schema: {type: string}}
        - {name: message_id, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200": {$ref: "#/components/responses/Entries"}
        default: {$ref: "#/components/responses/Error"}

  /v1/search:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Search]
      operationId: search
      summary: Search messages, titles, entries and attachments
      description: |
        Every word must occur, the last as a prefix, and `"quoted words"` as a phrase. Case, accents and English
        word endings are ignored. No query is a syntax error. A filter leaves out the kinds of thing that it cannot
        apply to. Add `metadata.KEY=VALUE` to keep what has that value in its metadata.
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}}
        - {name: in, in: query, description: "Any of messages, entries, conversations and attachments, comma-separated.", schema: {type: string}}
        - {name: conversation_id, in: query, schema: {type: string}}
        - {name: role, in: query, schema: {$ref: "#/components/schemas/Role"}}
        - {name: author, in: query, schema: {type: string}}
        - {name: namespaces, in: query, description: Comma-separated; each includes those below it., schema: {type: string}}
        - {name: kinds, in: query, description: Comma-separated., schema: {type: string}}
        - {name: categories, in: query, description: Comma-separated., schema: {type: string}}
        - {name: tags, in: query, description: Comma-separated., schema: {type: string}}
        - {name: source, in: query, schema: {type: string}}
        - {name: min_importance, in: query, schema: {type: number, minimum: 0, maximum: 1}}
        - {name: min_score, in: query, schema: {type: number, minimum: 0, maximum: 1}}
        - {$ref: "#/components/parameters/Since"}
        - {$ref: "#/components/parameters/Until"}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of hits, best first.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor, complete]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Hit"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
                  complete: {type: boolean, description: False while the user's indexing backlog is too long to catch up within a request.}
        default: {$ref: "#/components/responses/Error"}
  /v1/recall:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [Search]
      operationId: recall
      summary: Find what answers a question
      description: |
        Not every word must occur. The entries of the tenant's user `_shared` are included. The filters are those of
        search. It changes only entries' access counts and strength, and a read-only credential will do.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: It needs `query`, `embedding` or both.
              properties:
                query: {type: string}
                embedding: {type: array, items: {type: number}, description: Your own vector of the question. It is compared with all vectors of its length.}
                in: {type: array, items: {type: string, enum: [messages, entries, conversations, attachments]}}
                limit: {type: integer, minimum: 1, maximum: 1000, default: 10}
                explain: {type: boolean, description: Give the parts of each score.}
                conversation_id: {$ref: "#/components/schemas/GivenID"}
                role: {$ref: "#/components/schemas/Role"}
                author: {$ref: "#/components/schemas/GivenID"}
                namespaces: {$ref: "#/components/schemas/Strings"}
                kinds: {$ref: "#/components/schemas/Strings"}
                categories: {$ref: "#/components/schemas/Strings"}
                tags: {$ref: "#/components/schemas/Strings"}
                source: {type: string}
                metadata: {$ref: "#/components/schemas/Metadata"}
                since: {$ref: "#/components/schemas/GivenTime"}
                until: {$ref: "#/components/schemas/GivenTime"}
                min_importance: {$ref: "#/components/schemas/Fraction"}
                min_score: {$ref: "#/components/schemas/Fraction"}
      responses:
        "200":
          description: The hits, best first.
          content:
            application/json:
              schema:
                type: object
                required: [data, complete, hybrid]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Hit"}}
                  hybrid: {type: boolean, description: Whether vectors took part.}
                  complete: {type: boolean}
        default: {$ref: "#/components/responses/Error"}

  /v1/events:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Events]
      operationId: listEvents
      summary: List the user's events, oldest first
      description: |
        Events are kept for 30 days. Asking for those after one that is gone gives 410. With
        `Accept: text/event-stream` the reply stays open, and each event comes unnamed, with its `seq` as its id.
      parameters:
        - {name: from, in: query, description: "Where to begin without `after` or `Last-Event-ID`.", schema: {type: string, enum: [start, now], default: start}}
        - {$ref: "#/components/parameters/LastEventID"}
        - {$ref: "#/components/parameters/AccessToken"}
        - {name: after, in: query, description: "The last `seq` that was seen.", schema: {type: integer, minimum: 0}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200":
          description: A page of events, or a stream with one as the data of each server-sent event.
          content:
            text/event-stream: {schema: {$ref: "#/components/schemas/Event"}}
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}

  /v1/imports:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [Imports]
      operationId: startImport
      summary: Import an export of chats
      description: Send a ZIP, or a bare file. Sending the same file again adds nothing.
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - name: format
          in: query
          description: Found from the content unless given.
          schema: {type: string, enum: [hansard, chatgpt, claude, openwebui, librechat, telegram, slack, discord, whatsapp, openai-jsonl, sharegpt, engram, markdown]}
        - {name: timezone, in: query, description: "For times without a zone: a name or an offset. UTC unless given.", schema: {type: string}}
        - {name: date_order, in: query, description: "For WhatsApp's dates. Found from the file unless given.", schema: {type: string, enum: [dmy, mdy, ymd]}}
        - {name: embed, in: query, description: Let what is imported be sent to the embeddings endpoint., schema: {type: boolean}}
        - {name: extract, in: query, description: Learn entries from the imported messages., schema: {type: boolean}}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/octet-stream: {schema: {type: string, format: binary}}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
      responses:
        "202": {$ref: "#/components/responses/Import"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Imports]
      operationId: listImports
      summary: List imports, newest first
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Cursor"}]
      responses:
        "200":
          description: A page of imports.
          content:
            application/json:
              schema:
                type: object
                required: [data, next_cursor]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Import"}}
                  next_cursor: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/imports/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [Imports]
      operationId: getImport
      summary: Get an import's progress
      responses:
        "200": {$ref: "#/components/responses/Import"}
        default: {$ref: "#/components/responses/Error"}

  /v1/namespaces/{namespace}/tasks:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Tasks]
      operationId: createTask
      summary: Create a task
      description: An id that exists gives 200 and changes nothing. An unknown dependency gives 422.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
        - {$ref: "#/components/parameters/IfNoneMatch"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TaskDraft"}}}
      responses:
        "201": {$ref: "#/components/responses/Task"}
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [Tasks]
      operationId: listTasks
      summary: List tasks by priority, and then the latest changed first
      parameters:
        - {name: ready, in: query, description: "Only those that are open, wait for nothing, and are unassigned or the actor's.", schema: {type: boolean}}
        - {name: actor, in: query, description: For whom they are ready; the user by default., schema: {type: string}}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/TaskStatus"}}
        - {name: type, in: query, schema: {$ref: "#/components/schemas/TaskType"}}
        - {name: assignee, in: query, schema: {type: string}}
        - {name: label, in: query, description: A task must have all that are given., schema: {$ref: "#/components/schemas/Strings"}}
        - {name: priority, in: query, schema: {$ref: "#/components/schemas/Priority"}}
        - {name: descendants, in: query, description: Include the namespaces below., schema: {type: boolean}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200": {description: A page of tasks., content: {application/json: {schema: {$ref: "#/components/schemas/TaskPage"}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/tasks/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [Tasks]
      operationId: getTask
      summary: Get a task
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Tasks]
      operationId: patchTask
      summary: Change a task
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TaskPatch"}}}
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Tasks]
      operationId: deleteTask
      summary: Destroy a task with its comments
      description: Tasks that depended on it no longer do.
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/Actor"}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/tasks/{id}/claim:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Tasks]
      operationId: claimTask
      summary: Take a task that is ready, and start it
      description: One that is another's, or is not ready, gives 409. The winner may claim it again.
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [actor]
              properties:
                actor: {$ref: "#/components/schemas/GivenID"}
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/tasks/{id}/close:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Tasks]
      operationId: closeTask
      summary: Close a task
      description: One that is closed already stays as it is.
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason: {type: string, description: It becomes a comment.}
                actor: {$ref: "#/components/schemas/GivenID"}
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/tasks/{id}/comments:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [Tasks]
      operationId: commentOnTask
      summary: Add a comment
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string}
                actor: {$ref: "#/components/schemas/GivenID"}
      responses:
        "201": {description: The comment., content: {application/json: {schema: {$ref: "#/components/schemas/Comment"}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/tasks/{id}/dependencies/{other}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}, {name: other, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}]
    put:
      tags: [Tasks]
      operationId: addDependency
      summary: Make a task wait for another
      description: One that would close a cycle gives 409.
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/Actor"}
      responses:
        "201": {$ref: "#/components/responses/Task"}
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Tasks]
      operationId: removeDependency
      summary: End that waiting, if there is any
      parameters:
        - {$ref: "#/components/parameters/IfMatch"}
        - {$ref: "#/components/parameters/Actor"}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/briefing:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}]
    post:
      tags: [Tasks]
      operationId: createBriefing
      summary: Say where the work stands, within a budget
      description: Only one that is frozen is stored, and so repeated for an `Idempotency-Key`.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                max_tokens: {type: integer, minimum: 1, maximum: 1000000, default: 2000}
                actor: {$ref: "#/components/schemas/GivenID"}
                freeze: {type: boolean, description: Keep it under an id. A read-only credential cannot.}
      responses:
        "200": {description: The briefing., content: {application/json: {schema: {$ref: "#/components/schemas/Briefing"}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/namespaces/{namespace}/briefings/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Namespace"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [Tasks]
      operationId: getBriefing
      summary: Read a frozen briefing
      description: It is a 404 once a task or a version that it repeats has been destroyed.
      responses:
        "200": {description: The briefing., content: {application/json: {schema: {$ref: "#/components/schemas/Briefing"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Tasks]
      operationId: deleteBriefing
      summary: Destroy a frozen briefing
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}

  /v1/sync/records:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Sync]
      operationId: listSyncRecords
      summary: Name a namespace's entries, of any status, and its tasks
      parameters:
        - {name: namespace, in: query, required: true, description: Those below it are included., schema: {type: string}}
        - {$ref: "#/components/parameters/Limit"}
        - {$ref: "#/components/parameters/Cursor"}
      responses:
        "200": {description: A page of records., content: {application/json: {schema: {$ref: "#/components/schemas/SyncRecordPage"}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/sync/exchange:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [Sync]
      operationId: exchangeSyncRecords
      summary: Merge another server's copies, and get this one's
      description: Send bare names to one server, and then each reply to the other, until a record comes back with the digest that it was sent with. A repeat changes nothing.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SyncRecords"}}}
      responses:
        "200": {description: This server's copies., content: {application/json: {schema: {$ref: "#/components/schemas/SyncRecords"}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/sync/links:
    parameters: [{$ref: "#/components/parameters/User"}]
    get:
      tags: [Sync]
      operationId: listSyncLinks
      summary: List what sync runners keep here
      responses:
        "200": {description: All the links., content: {application/json: {schema: {$ref: "#/components/schemas/SyncLinks"}}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/sync/links/{name}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/Name"}]
    put:
      tags: [Sync]
      operationId: holdSyncLink
      summary: Take, renew or let go of a link
      description: A lease is at most an hour, and none lets go. While another holder's lasts, this gives 409. A state, of up to 32 KiB, replaces the last.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [holder]
              properties:
                holder: {$ref: "#/components/schemas/GivenID"}
                lease: {$ref: "#/components/schemas/Duration"}
                state: {$ref: "#/components/schemas/Metadata"}
      responses:
        "201": {description: The link., content: {application/json: {schema: {$ref: "#/components/schemas/SyncLink"}}}}
        "200": {description: The link., content: {application/json: {schema: {$ref: "#/components/schemas/SyncLink"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Sync]
      operationId: deleteSyncLink
      summary: Destroy a link; what was synced stays
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}

  /openai/v1/conversations:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [OpenAI]
      operationId: openAICreateConversation
      summary: Create a conversation, with its first items
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                items: {type: array, items: {type: object, additionalProperties: true}}
                metadata: {type: object, additionalProperties: true, nullable: true}
      responses:
        "200": {description: The conversation., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIConversation"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
  /openai/v1/conversations/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [OpenAI]
      operationId: openAIGetConversation
      summary: Get a conversation
      responses:
        "200": {description: The conversation., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIConversation"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
    post:
      tags: [OpenAI]
      operationId: openAIUpdateConversation
      summary: Replace its metadata
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                metadata: {type: object, additionalProperties: true, nullable: true}
      responses:
        "200": {description: The conversation., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIConversation"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
    delete:
      tags: [OpenAI]
      operationId: openAIDeleteConversation
      summary: Delete it, with its items
      responses:
        "200": {description: Deleted., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIDeleted"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
  /openai/v1/conversations/{id}/items:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    post:
      tags: [OpenAI]
      operationId: openAIAddItems
      summary: Add items, all or none
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
        - {name: "include[]", in: query, description: "Ignored: all that was stored is given.", schema: {type: array, items: {type: string}}}
        - {name: include, in: query, description: The same., schema: {type: array, items: {type: string}}}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [items]
              properties:
                items: {type: array, items: {type: object, additionalProperties: true}}
      responses:
        "200": {description: The items., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIItems"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
    get:
      tags: [OpenAI]
      operationId: openAIListItems
      summary: List the active branch's items
      parameters:
        - {name: after, in: query, description: The last id of the page before., schema: {type: string}}
        - {name: order, in: query, schema: {type: string, enum: [asc, desc], default: desc}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 20}}
        - {name: "include[]", in: query, description: "Ignored: all that was stored is given.", schema: {type: array, items: {type: string}}}
        - {name: include, in: query, description: The same., schema: {type: array, items: {type: string}}}
      responses:
        "200": {description: The items., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIItems"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
  /openai/v1/conversations/{id}/items/{item_id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}, {name: item_id, in: path, required: true, schema: {type: string}}]
    get:
      tags: [OpenAI]
      operationId: openAIGetItem
      summary: Get an item
      parameters:
        - {name: "include[]", in: query, description: "Ignored: all that was stored is given.", schema: {type: array, items: {type: string}}}
        - {name: include, in: query, description: The same., schema: {type: array, items: {type: string}}}
      responses:
        "200": {description: The item., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIItem"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
    delete:
      tags: [OpenAI]
      operationId: openAIDeleteItem
      summary: Delete an item
      description: One of several items that a message reads as gives 409.
      responses:
        "200": {description: The conversation., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIConversation"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
  /openai/v1/files:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [OpenAI]
      operationId: openAIUploadFile
      summary: Upload a file, as an attachment that is kept
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
                purpose: {type: string, default: user_data}
                "expires_after[anchor]": {type: string, enum: [created_at]}
                "expires_after[seconds]": {type: integer, minimum: 1}
      responses:
        "200": {description: The file., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIFile"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
    get:
      tags: [OpenAI]
      operationId: openAIListFiles
      summary: List all attachments as files
      parameters:
        - {name: after, in: query, description: The last id of the page before., schema: {type: string}}
        - {name: order, in: query, schema: {type: string, enum: [asc, desc], default: desc}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 10000}}
        - {name: purpose, in: query, schema: {type: string}}
      responses:
        "200": {description: The files., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIFiles"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
  /openai/v1/files/{id}:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [OpenAI]
      operationId: openAIGetFile
      summary: Get a file
      responses:
        "200": {description: The file., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIFile"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
    delete:
      tags: [OpenAI]
      operationId: openAIDeleteFile
      summary: Delete a file
      responses:
        "200": {description: Deleted., content: {application/json: {schema: {$ref: "#/components/schemas/OpenAIDeleted"}}}}
        default: {$ref: "#/components/responses/OpenAIError"}
  /openai/v1/files/{id}/content:
    parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/ID"}]
    get:
      tags: [OpenAI]
      operationId: openAIGetFileContent
      summary: Download a file
      parameters:
        - {$ref: "#/components/parameters/Download"}
      responses:
        "200": {$ref: "#/components/responses/Bytes"}
        "206": {$ref: "#/components/responses/Bytes"}
        default: {$ref: "#/components/responses/OpenAIError"}

  /langgraph/store/items:
    parameters: [{$ref: "#/components/parameters/User"}]
    put:
      tags: [LangGraph]
      operationId: storePutItem
      summary: Store an item, as an entry with JSON content
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [namespace, key, value]
              properties:
                namespace: {$ref: "#/components/schemas/Strings"}
                key: {$ref: "#/components/schemas/GivenID"}
                value: {$ref: "#/components/schemas/Metadata"}
                index: {$ref: "#/components/schemas/Index"}
                ttl: {type: number, nullable: true, description: "In minutes. Null never expires; without it, the namespace's default."}
      responses:
        "204": {description: Stored.}
        default: {$ref: "#/components/responses/Error"}
    get:
      tags: [LangGraph]
      operationId: storeGetItem
      summary: Get an item
      parameters:
        - {name: namespace, in: query, required: true, description: Labels joined by dots., schema: {type: string}}
        - {name: key, in: query, required: true, schema: {type: string}}
        - {name: refresh_ttl, in: query, description: "Restart its TTL, without a new version.", schema: {type: boolean}}
      responses:
        "200": {description: "The item, or null.", content: {application/json: {schema: {nullable: true, allOf: [{$ref: "#/components/schemas/StoreItem"}]}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [LangGraph]
      operationId: storeDeleteItem
      summary: Delete an item, whether or not it is there
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [namespace, key]
              properties:
                namespace: {$ref: "#/components/schemas/Strings"}
                key: {$ref: "#/components/schemas/GivenID"}
      responses:
        "204": {$ref: "#/components/responses/Deleted"}
        default: {$ref: "#/components/responses/Error"}
  /langgraph/store/items/search:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [LangGraph]
      operationId: storeSearchItems
      summary: List items, or rank them by a query
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                namespace_prefix: {$ref: "#/components/schemas/Strings"}
                filter: {type: object, additionalProperties: true, nullable: true, description: "For each field a value, or `$eq $ne $gt $gte $lt $lte $in $nin`."}
                query: {type: string, nullable: true}
                refresh_ttl: {type: boolean, nullable: true}
                limit: {type: integer, minimum: 1, maximum: 1000, default: 10}
                offset: {type: integer, minimum: 0}
      responses:
        "200": {description: The items., content: {application/json: {schema: {$ref: "#/components/schemas/StoreItems"}}}}
        default: {$ref: "#/components/responses/Error"}
  /langgraph/store/namespaces:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [LangGraph]
      operationId: storeListNamespaces
      summary: List the namespaces that have items
      description: In a prefix or a suffix, `*` is any one label.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                prefix: {$ref: "#/components/schemas/Strings"}
                suffix: {$ref: "#/components/schemas/Strings"}
                max_depth: {type: integer, minimum: 1, nullable: true}
                limit: {type: integer, minimum: 1, maximum: 1000, default: 100}
                offset: {type: integer, minimum: 0}
      responses:
        "200": {description: The namespaces., content: {application/json: {schema: {$ref: "#/components/schemas/StoreNamespaces"}}}}
        default: {$ref: "#/components/responses/Error"}

  /mcp:
    parameters: [{$ref: "#/components/parameters/User"}]
    post:
      tags: [MCP]
      operationId: mcp
      summary: The Model Context Protocol over streamable HTTP, without sessions
      parameters:
        - {name: namespace, in: query, description: The namespace for calls that name none., schema: {type: string, default: default}}
        - {name: actor, in: query, description: "The agent's name, recorded with each change.", schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [jsonrpc, method]
              properties:
                jsonrpc: {type: string, enum: ["2.0"]}
                id: {}
                method: {type: string}
                params: {type: object, additionalProperties: true}
      responses:
        "200": {description: The JSON-RPC response., content: {application/json: {}, text/event-stream: {}}}
        "202": {description: A notification was taken.}
        "400": {description: "The request is not valid, as an error of this API's or of the protocol's.", content: {application/json: {}, text/plain: {}}}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  parameters:
    User:
      name: Hansard-User
      in: header
      description: The user that a tenant key acts for, percent-encoded. A user's own credential needs none.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: A repeat gets the first answer, or 410 if what it made is deleted. Another request with the same key gets 409.
      schema: {type: string}
    IfMatch:
      name: If-Match
      in: header
      description: The revision or version that the write expects, as in `"3"`. Any other gives 412.
      schema: {type: string}
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: Create only. What exists gives 412.
      schema: {type: string, enum: ["*"]}
    ID: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    MessageID: {name: message_id, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    Key: {name: key, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    Namespace: {name: namespace, in: path, required: true, description: Labels joined by dots., schema: {$ref: "#/components/schemas/ID"}}
    Name: {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    LastEventID: {name: Last-Event-ID, in: header, description: Resume after this event., schema: {type: string}}
    AccessToken: {name: access_token, in: query, description: "A user's credential, for clients that cannot send headers.", schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    Cursor: {name: cursor, in: query, description: "The last page's `next_cursor`.", schema: {type: string}}
    Since: {name: since, in: query, description: "RFC 3339, a date or Unix seconds.", schema: {type: string}}
    Until: {name: until, in: query, description: "RFC 3339, a date or Unix seconds.", schema: {type: string}}
    AsOf: {name: as_of, in: query, description: "Read as of this time: RFC 3339, a date or Unix seconds.", schema: {type: string}}
    Create: {name: create, in: query, description: Make the conversation if it is missing., schema: {type: boolean}}
    Actor: {name: actor, in: query, description: Who makes the change; the user by default., schema: {type: string}}
    Subtree: {name: subtree, in: query, description: Delete the descendants too., schema: {type: boolean}}
    Download: {name: download, in: query, description: Ask the browser to save the file., schema: {type: boolean}}

  headers:
    ETag:
      description: The revision or version, for `If-Match`.
      schema: {type: string}

  responses:
    OK:
      description: All is well.
      content:
        application/json:
          schema: {type: object, required: [status], properties: {status: {type: string, enum: [ok]}}}
    Deleted: {description: Deleted.}
    Bytes: {description: "The file, or the range of it that was asked for.", content: {"*/*": {}}}
    Error:
      description: |
        400 `invalid`, 401 `unauthenticated`, 403 `forbidden`, 404 `not_found`, 405 `invalid`, 409 `conflict`,
        410 `gone`, 412 `version_mismatch`, 413 `too_large`, 422 `rejected` or `quota_exceeded`, 500 `internal`,
        429 `rate_limited` and 503 `unavailable` (both with `Retry-After`).
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    OpenAIError:
      description: The same statuses and codes, in OpenAI's shape.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [message, type, param, code]
                properties:
                  message: {type: string}
                  type: {type: string, enum: [invalid_request_error, rate_limit_error, server_error]}
                  param: {type: string, nullable: true}
                  code: {type: string}
    Key:
      description: The key, with its secret.
      content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}
    Conversation:
      description: The conversation.
      headers: {ETag: {$ref: "#/components/headers/ETag"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Conversation"}}}
    Message:
      description: The message.
      headers: {ETag: {$ref: "#/components/headers/ETag"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}
    Messages:
      description: A page of messages.
      content: {application/json: {schema: {$ref: "#/components/schemas/MessagePage"}}}
    Appended:
      description: The message, or a batch's messages. 200 says that all were stored before.
      content:
        application/json:
          schema:
            oneOf: [{$ref: "#/components/schemas/Message"}, {$ref: "#/components/schemas/MessagePage"}]
    Attachment:
      description: The attachment.
      content: {application/json: {schema: {$ref: "#/components/schemas/Attachment"}}}
    Namespace:
      description: The namespace.
      content: {application/json: {schema: {$ref: "#/components/schemas/Namespace"}}}
    Entry:
      description: The entry.
      headers: {ETag: {$ref: "#/components/headers/ETag"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}
    Entries:
      description: A page of entries.
      content:
        application/json:
          schema:
            type: object
            required: [data, next_cursor]
            properties:
              data: {type: array, items: {$ref: "#/components/schemas/Entry"}}
              next_cursor: {$ref: "#/components/schemas/Cursor"}
    Task:
      description: The task.
      headers: {ETag: {$ref: "#/components/headers/ETag"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
    Tenant:
      description: The tenant.
      content: {application/json: {schema: {$ref: "#/components/schemas/Tenant"}}}
    Consumer:
      description: The consumer.
      content: {application/json: {schema: {$ref: "#/components/schemas/Consumer"}}}
    Count:
      description: How many deliveries it applied to.
      content:
        application/json:
          schema:
            type: object
            required: [count]
            properties:
              count: {type: integer}
    Progress:
      description: How far the stream has come.
      content:
        application/json:
          schema:
            type: object
            required: [message_id, next_index]
            properties:
              message_id: {type: string}
              next_index: {type: integer}
    States:
      description: The user's state, the conversation's, and the second merged over the first.
      content:
        application/json:
          schema:
            type: object
            required: [user, conversation, effective]
            properties:
              user: {$ref: "#/components/schemas/Metadata"}
              conversation: {$ref: "#/components/schemas/Metadata"}
              effective: {$ref: "#/components/schemas/Metadata"}
    Delivered:
      description: The message as it now is. It is null if it was deleted, or has not come yet.
      content:
        application/json:
          schema:
            type: object
            required: [user, conversation_id, message, deleted]
            properties:
              user: {type: string}
              conversation_id: {type: string, nullable: true}
              message: {nullable: true, allOf: [{$ref: "#/components/schemas/Message"}]}
              deleted: {type: boolean}
    Import:
      description: The import.
      content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}

  schemas:
    ID:
      type: string
      minLength: 1
      maxLength: 256
      description: 1 to 256 bytes without control characters, and not `.` or `..`.
    GivenID:
      description: An id. An integer is taken as its digits.
      oneOf: [{$ref: "#/components/schemas/ID"}, {type: integer}]
    Time: {type: string, format: date-time}
    OptionalTime: {type: string, format: date-time, nullable: true}
    GivenTime:
      description: RFC 3339 with any offset, a date, or Unix seconds.
      oneOf: [{type: string}, {type: number}]
    Duration:
      description: '`"90s"`, `"24h"`, `"30d"` or a number of seconds.'
      nullable: true
      oneOf: [{type: string}, {type: number}]
    Seconds: {type: number, nullable: true, description: A duration in seconds; null for none.}
    Fraction: {type: number, minimum: 0, maximum: 1}
    Cursor: {type: string, nullable: true, description: Null on the last page.}
    Metadata: {type: object, additionalProperties: true, description: "Your own JSON, kept as it was sent."}
    Strings: {type: array, items: {type: string}}
    Role: {type: string, enum: [system, developer, user, assistant, tool]}
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code:
              type: string
              enum: [invalid, unauthenticated, forbidden, not_found, conflict, gone, version_mismatch, too_large, rejected, quota_exceeded, rate_limited, internal, unavailable]
            message: {type: string, description: The cause and the cure.}
            field: {type: string, description: "The field, parameter or header at fault, as in `messages[2].role`."}

    Tenant:
      type: object
      required: [id, limits, user_limits, identity_providers, extract, titles, retention, model_tokens_per_day, model_tokens_today, created_at]
      properties:
        id: {$ref: "#/components/schemas/ID"}
        key: {type: string, description: Given only when the tenant is created.}
        limits: {$ref: "#/components/schemas/Allowance"}
        user_limits: {$ref: "#/components/schemas/Allowance"}
        extract: {type: boolean, description: Whether anything is learned from its conversations.}
        titles: {type: boolean, description: Whether its conversations are given titles.}
        retention:
          type: object
          description: How long idle conversations, events, and expired or deleted entries are kept. Null is for good.
          required: [conversations, events, entries]
          properties:
            conversations: {$ref: "#/components/schemas/Seconds"}
            events: {type: number}
            entries: {$ref: "#/components/schemas/Seconds"}
        model_tokens_per_day: {type: integer, nullable: true, description: Its budget at the chat model; null is no limit.}
        model_tokens_today: {type: integer}
        identity_providers: {type: array, items: {$ref: "#/components/schemas/IdentityProvider"}}
        created_at: {$ref: "#/components/schemas/Time"}
    Allowance:
      type: object
      description: Null is no limit.
      required: [requests_per_minute, storage_bytes]
      properties:
        requests_per_minute: {type: integer, minimum: 1, nullable: true}
        storage_bytes: {type: integer, minimum: 1, nullable: true}
    RetentionPatch:
      type: object
      nullable: true
      description: Null is the default, which is 30 days for events and for good otherwise.
      properties:
        conversations: {$ref: "#/components/schemas/Duration"}
        events: {$ref: "#/components/schemas/Duration"}
        entries: {$ref: "#/components/schemas/Duration"}
    AllowancePatch:
      type: object
      nullable: true
      properties:
        requests_per_minute: {type: integer, minimum: 1, nullable: true}
        storage_bytes: {type: integer, minimum: 1, nullable: true}
    IdentityProvider:
      type: object
      required: [issuer, audience, jwks_url]
      properties:
        issuer: {type: string}
        audience: {type: string}
        jwks_url: {type: string, description: "https, or http on loopback."}
        user_claim: {type: string, default: sub}
    Stored:
      type: object
      required: [conversations, messages, bytes]
      properties:
        conversations: {type: integer}
        messages: {type: integer}
        bytes: {type: integer, description: What counts toward storage quotas.}
    User:
      type: object
      required: [id, conversations, messages, bytes, created_at, updated_at]
      properties:
        id: {type: string}
        conversations: {type: integer}
        messages: {type: integer}
        bytes: {type: integer, description: What counts toward storage quotas.}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
    Usage:
      type: object
      required: [day, model, messages, bytes, input_tokens, output_tokens, total_tokens]
      properties:
        day: {type: string, format: date}
        model: {type: string, nullable: true}
        messages: {type: integer}
        bytes: {type: integer, description: Of their content.}
        input_tokens: {type: integer}
        output_tokens: {type: integer}
        total_tokens: {type: integer}
    Channel:
      type: object
      required: [key, user, conversation_id, created_at]
      properties:
        key: {type: string}
        user: {type: string}
        conversation_id: {type: string, nullable: true}
        created_at: {$ref: "#/components/schemas/Time"}
    Consumer:
      type: object
      required: [name, types, origins, ack_wait, backoff, max_attempts, lag, unacknowledged, dead_letters, created_at]
      properties:
        name: {type: string}
        types: {$ref: "#/components/schemas/Strings"}
        origins: {$ref: "#/components/schemas/Strings"}
        ack_wait: {$ref: "#/components/schemas/Seconds"}
        backoff: {$ref: "#/components/schemas/Seconds"}
        max_attempts: {type: integer}
        lag: {type: integer, description: "Wanted events that are not acknowledged, less the dead letters."}
        unacknowledged: {type: integer, description: The part of the lag that has been handed out.}
        dead_letters: {type: integer}
        created_at: {$ref: "#/components/schemas/Time"}
    ConsumerDraft:
      type: object
      description: By default `ack_wait` is 30 seconds. `backoff` is 1 second, and doubles with each failure up to 10 minutes.
      properties:
        types: {type: array, items: {type: string}, default: ["*"], description: "Types, or patterns such as `entry.*`."}
        origins: {type: array, items: {type: string}, default: [live, worker]}
        from: {type: string, enum: [start, now], default: now, description: Counts only when the consumer is made.}
        ack_wait: {$ref: "#/components/schemas/Duration"}
        backoff: {$ref: "#/components/schemas/Duration"}
        max_attempts: {type: integer, minimum: 1, maximum: 1000, default: 5}
    Key:
      type: object
      required: [id, kind, name, user, read_only, hint, expires_at, created_at]
      properties:
        id: {type: string}
        key: {type: string, description: "The secret, given only when it is issued."}
        kind: {type: string, enum: [tenant, user]}
        name: {type: string}
        user: {type: string, nullable: true}
        read_only: {type: boolean}
        hint: {type: string, description: Enough of the secret to recognise it.}
        expires_at: {$ref: "#/components/schemas/OptionalTime"}
        created_at: {$ref: "#/components/schemas/Time"}
    Caller:
      type: object
      required: [kind, tenant, user, read_only, expires_at]
      properties:
        kind: {type: string, enum: [tenant, user, token, jwt]}
        tenant: {type: string}
        user: {type: string, nullable: true, description: Null for a tenant key that names no user.}
        read_only: {type: boolean}
        expires_at: {$ref: "#/components/schemas/OptionalTime"}
    Token:
      type: object
      required: [token, user, read_only, expires_at]
      properties:
        token: {type: string}
        user: {type: string}
        read_only: {type: boolean}
        expires_at: {$ref: "#/components/schemas/Time"}
    Status:
      type: object
      required: [pending, workers]
      properties:
        pending: {type: integer, description: 0 when the built-in workers have handled all of this tenant's events.}
        workers:
          type: array
          items:
            type: object
            required: [name, pending]
            properties:
              name: {type: string}
              pending: {type: integer}

    Conversation:
      type: object
      required: [id, title, title_final, namespace, pinned, archived, extract, metadata, leaf_id, message_count, preview, revision, ttl, expires_at, last_message_at, ended_at, created_at, updated_at]
      properties:
        id: {$ref: "#/components/schemas/ID"}
        title: {type: string}
        title_final: {type: boolean, description: "True once it is named for good, by the caller or after the first answer."}
        namespace: {type: string, description: Where what is learned from it goes.}
        pinned: {type: boolean}
        archived: {type: boolean}
        extract: {type: boolean, description: False if nothing is to be learned from it.}
        metadata: {$ref: "#/components/schemas/Metadata"}
        leaf_id: {type: string, nullable: true, description: The last message of the active branch.}
        message_count: {type: integer, description: On all branches.}
        preview: {type: string, description: The start of the active branch's latest text.}
        revision: {type: integer, description: Raised by each PATCH or automatic title that changes something.}
        ttl: {$ref: "#/components/schemas/Seconds"}
        expires_at: {$ref: "#/components/schemas/OptionalTime"}
        last_message_at: {$ref: "#/components/schemas/OptionalTime"}
        ended_at: {$ref: "#/components/schemas/OptionalTime"}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
    ConversationDraft:
      type: object
      description: Its `ttl` runs from its last message.
      properties:
        id: {$ref: "#/components/schemas/GivenID"}
        title: {type: string}
        namespace: {type: string, default: default}
        pinned: {type: boolean}
        archived: {type: boolean}
        extract: {type: boolean, description: False if nothing is to be learned from it.}
        metadata: {$ref: "#/components/schemas/Metadata"}
        ttl: {$ref: "#/components/schemas/Duration"}
    ConversationPatch:
      type: object
      description: A `leaf_id` that names an inner message selects its newest descendant.
      properties:
        title: {type: string, nullable: true}
        pinned: {type: boolean, nullable: true}
        archived: {type: boolean, nullable: true}
        extract: {type: boolean, nullable: true, description: False if nothing is to be learned from it.}
        metadata: {nullable: true, allOf: [{$ref: "#/components/schemas/Metadata"}]}
        leaf_id: {$ref: "#/components/schemas/GivenID"}
        ttl: {$ref: "#/components/schemas/Duration"}

    Message:
      type: object
      required: [id, conversation_id, seq, parent_id, sibling_ids, role, author, content, tool_call_id, tool_name, attachments, provider, model, feedback, status, revision, external_id, reply_to, created_at, updated_at]
      properties:
        id: {$ref: "#/components/schemas/ID"}
        conversation_id: {$ref: "#/components/schemas/ID"}
        seq: {type: integer, description: The server's order within the conversation.}
        parent_id: {type: string, nullable: true}
        sibling_ids: {type: array, items: {type: string}, description: "Its parent's children, itself among them, oldest first; of more than 200, the nearest."}
        role: {$ref: "#/components/schemas/Role"}
        author: {type: string, nullable: true, description: Who spoke; not the owner.}
        content: {type: string}
        parts: {type: array, nullable: true, items: {}, description: "As they were sent, except that base64 becomes `attachment:ID`."}
        tool_calls: {type: array, items: {$ref: "#/components/schemas/ToolCall"}}
        tool_call_id: {type: string, nullable: true}
        tool_name: {type: string, nullable: true}
        attachments: {type: array, items: {$ref: "#/components/schemas/Attachment"}}
        provider: {type: string, nullable: true}
        model: {type: string, nullable: true}
        stats: {$ref: "#/components/schemas/Stats"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        feedback: {nullable: true, description: Any JSON. Patching only this makes no revision.}
        status: {$ref: "#/components/schemas/MessageStatus"}
        revision: {type: integer}
        external_id: {type: string, nullable: true}
        reply_to: {type: string, nullable: true, description: "An `external_id`; it never sets the parent."}
        extra: {type: object, additionalProperties: true, description: The fields of the request that Hansard does not know.}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
    MessageStatus: {type: string, enum: [complete, streaming, cancelled, interrupted]}
    MessagePage:
      type: object
      required: [data, next_cursor]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Message"}}
        next_cursor: {$ref: "#/components/schemas/Cursor"}
        newer_cursor: {type: string, nullable: true, description: "With `around`, the cursor of the page after this one."}
    FormattedPage:
      type: object
      required: [data, next_cursor]
      properties:
        data: {type: array, items: {type: object, additionalProperties: true, required: [role], not: {required: [sibling_ids]}}}
        system: {type: string}
        next_cursor: {$ref: "#/components/schemas/Cursor"}
        newer_cursor: {type: string, nullable: true}
    Chunk:
      type: object
      required: [index]
      properties:
        index: {type: integer, minimum: 0}
        text: {type: string, description: Adds to the message's content.}
        data: {nullable: true, description: "Any JSON, relayed to followers."}
    StreamChunk:
      type: object
      required: [message_id, index]
      properties:
        message_id: {type: string}
        index: {type: integer, minimum: 0}
        text: {type: string, description: Adds to the text so far.}
        data: {nullable: true, description: "Any JSON, as its writer sent it."}
    StreamText:
      type: object
      required: [message_id, text]
      properties:
        message_id: {type: string}
        text: {type: string, description: Replaces the text so far.}
    MessageDraft:
      type: object
      additionalProperties: true
      description: |
        An OpenAI chat message, an Anthropic message or an AI SDK UIMessage will do as it is. `role` is
        required, except in a channel.
      properties:
        id: {$ref: "#/components/schemas/GivenID"}
        role: {$ref: "#/components/schemas/Role"}
        author: {$ref: "#/components/schemas/GivenID"}
        content:
          description: Text, or parts.
          nullable: true
          oneOf: [{type: string}, {type: array, items: {}}]
        parts: {type: array, items: {}}
        tool_calls: {type: array, items: {type: object}, description: "`{id, name, arguments}`, or OpenAI's nested form."}
        tool_call_id: {type: string}
        tool_name: {type: string}
        attachments: {type: array, items: {$ref: "#/components/schemas/AttachmentDraft"}}
        provider: {type: string}
        model: {type: string}
        stats: {$ref: "#/components/schemas/Stats"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        feedback: {nullable: true, description: Any JSON. Patching only this makes no revision.}
        status: {$ref: "#/components/schemas/MessageStatus"}
        external_id: {$ref: "#/components/schemas/GivenID"}
        reply_to: {$ref: "#/components/schemas/GivenID"}
        created_at: {$ref: "#/components/schemas/GivenTime"}
        parent_id: {type: string, nullable: true, description: "Starts a branch there, or a new root if null. Without it the message follows the active leaf."}
        expect_leaf: {type: string, nullable: true, description: Gives 412 if the leaf is another; null expects an empty conversation.}
        activate: {type: boolean, default: true, description: Whether the message becomes the leaf.}
    MessagePatch:
      type: object
      additionalProperties: true
      description: A message stays where it is, so `parent_id`, `expect_leaf` and `activate` give 400.
      properties:
        role: {$ref: "#/components/schemas/Role"}
        author: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenID"}]}
        content:
          description: Text, or parts.
          nullable: true
          oneOf: [{type: string}, {type: array, items: {}}]
        parts: {type: array, nullable: true, items: {}}
        tool_calls: {type: array, nullable: true, items: {type: object}, description: "`{id, name, arguments}`, or OpenAI's nested form."}
        tool_call_id: {type: string, nullable: true}
        tool_name: {type: string, nullable: true}
        attachments: {type: array, nullable: true, items: {$ref: "#/components/schemas/AttachmentDraft"}}
        provider: {type: string, nullable: true}
        model: {type: string, nullable: true}
        stats: {$ref: "#/components/schemas/Stats"}
        metadata: {nullable: true, allOf: [{$ref: "#/components/schemas/Metadata"}]}
        feedback: {nullable: true, description: Any JSON. Patching only this makes no revision.}
        status: {nullable: true, allOf: [{$ref: "#/components/schemas/MessageStatus"}]}
        external_id: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenID"}]}
        reply_to: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenID"}]}
        created_at: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenTime"}]}
    MessageBatch:
      type: object
      required: [messages]
      properties:
        messages: {type: array, minItems: 1, items: {$ref: "#/components/schemas/MessageDraft"}}
        parent_id: {type: string, nullable: true, description: For the first message.}
        expect_leaf: {type: string, nullable: true, description: For the first message.}
    ToolCall:
      type: object
      additionalProperties: true
      required: [id, name, arguments]
      properties:
        id: {type: string, nullable: true}
        name: {type: string}
        arguments: {nullable: true, description: "Text or JSON, as it was sent."}
    Stats:
      type: object
      nullable: true
      additionalProperties: true
      properties:
        input_tokens: {type: number, nullable: true}
        output_tokens: {type: number, nullable: true}
        total_tokens: {type: number, nullable: true}
        latency_ms: {type: number, nullable: true}
        ttft_ms: {type: number, nullable: true}
        tokens_per_second: {type: number, nullable: true}

    Attachment:
      type: object
      required: [id, type, name, mime_type, size, sha256, caption, metadata, text_status, text_reason, keep, expires_at, created_at]
      properties:
        id: {type: string}
        type: {type: string, enum: [image, audio, video, file]}
        name: {type: string}
        mime_type: {type: string}
        size: {type: integer}
        sha256: {type: string}
        width: {type: integer}
        height: {type: integer}
        duration: {type: number, description: "In seconds, for audio and video whose header gives it."}
        caption: {type: string}
        metadata: {$ref: "#/components/schemas/Metadata"}
        keep: {type: boolean}
        expires_at: {$ref: "#/components/schemas/OptionalTime"}
        created_at: {$ref: "#/components/schemas/Time"}
        text_status: {$ref: "#/components/schemas/TextStatus"}
        text_reason: {type: string, nullable: true, description: "Why its content, or the rest of it, cannot be searched."}
    TextStatus: {type: string, enum: [pending, complete, partial, none], description: How much of a file's content has been read for search.}
    AttachmentDraft:
      type: object
      description: The `id` of an upload, or a file's `data`.
      properties:
        id: {type: string}
        name: {type: string}
        mime_type: {type: string}
        data: {type: string, description: "Base64, or a data URL."}
        caption: {type: string}
        metadata: {$ref: "#/components/schemas/Metadata"}

    Namespace:
      type: object
      required: [id, default_ttl, max_entries, max_size_bytes, embedding_dim, half_life, forget_below, stats, created_at]
      properties:
        id: {type: string}
        default_ttl: {$ref: "#/components/schemas/Seconds"}
        max_entries: {type: integer}
        max_size_bytes: {type: integer}
        embedding_dim: {type: integer, nullable: true}
        half_life: {$ref: "#/components/schemas/Seconds"}
        forget_below: {type: number, nullable: true}
        stats:
          type: object
          required: [active, expired, deleted, bytes]
          properties:
            active: {type: integer}
            expired: {type: integer}
            deleted: {type: integer}
            bytes: {type: integer, description: Of the active entries.}
        created_at: {$ref: "#/components/schemas/Time"}
    NamespaceSettings:
      type: object
      description: An entry's strength halves every `half_life`, and the sweeper deletes it below `forget_below` unless it is pinned.
      properties:
        default_ttl: {$ref: "#/components/schemas/Duration"}
        max_entries: {type: integer, nullable: true, default: 100000}
        max_size_bytes: {type: integer, nullable: true, default: 104857600}
        embedding_dim: {type: integer, nullable: true, description: The length that embeddings must have.}
        half_life: {$ref: "#/components/schemas/Duration"}
        forget_below: {type: number, nullable: true, minimum: 0, maximum: 1}
    Entry:
      type: object
      required: [namespace, key, kind, title, content, compact, content_type, category, tags, related, metadata, subject, attribute, importance, confidence, pinned, source, sources, version, op, actor, reason, status, ttl, expires_at, strength, access_count, duplicate_count, reinforcement_count, created_at, updated_at, recalled_at, deleted_at]
      properties:
        namespace: {type: string}
        key: {$ref: "#/components/schemas/ID"}
        kind: {type: string}
        title: {type: string}
        content: {type: string}
        compact: {type: string}
        content_type: {type: string, enum: [text, markdown, json]}
        category: {type: string}
        tags: {$ref: "#/components/schemas/Strings"}
        related: {$ref: "#/components/schemas/Strings"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        subject: {type: string}
        attribute: {type: string}
        importance: {$ref: "#/components/schemas/Fraction"}
        confidence: {$ref: "#/components/schemas/Fraction"}
        pinned: {type: boolean}
        source: {type: string}
        sources: {type: array, items: {$ref: "#/components/schemas/Source"}}
        version: {type: integer}
        op: {type: string, enum: [create, update, delete, revert, archive], description: What made this version.}
        actor: {type: string}
        reason: {type: string}
        status: {type: string, enum: [active, expired, deleted, superseded, hidden, archived]}
        ttl: {$ref: "#/components/schemas/Seconds"}
        expires_at: {$ref: "#/components/schemas/OptionalTime"}
        strength: {type: number}
        access_count: {type: integer, description: "How often recall or context has returned it."}
        recalled_at: {$ref: "#/components/schemas/OptionalTime"}
        duplicate_count: {type: integer}
        reinforcement_count: {type: integer}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
        deleted_at: {$ref: "#/components/schemas/OptionalTime"}
        index: {$ref: "#/components/schemas/Index"}
    Index:
      description: "Which fields of JSON content are searched: `false` for none, or paths such as `a.b`, `a[0]`, `a[*].b` and `$`. Without it, all."
      nullable: true
      oneOf: [{type: boolean, enum: [false]}, {$ref: "#/components/schemas/Strings"}]
    EntryDraft:
      type: object
      description: "`content` is required. Without `ttl` an entry has its namespace's default; 0 is for ever."
      properties:
        content: {type: string}
        kind: {type: string, default: note, description: "A free label: fact, preference, episode, procedure, insight…"}
        title: {type: string}
        compact: {type: string, description: A short form for prompts.}
        content_type: {type: string, enum: [text, markdown, json], default: text}
        category: {type: string}
        tags: {$ref: "#/components/schemas/Strings"}
        related: {$ref: "#/components/schemas/Strings"}
        metadata: {$ref: "#/components/schemas/Metadata"}
        subject: {$ref: "#/components/schemas/GivenID"}
        attribute: {type: string, description: "What it gives the value of, such as `home`. A proposal for the same subject and attribute replaces it."}
        importance: {type: number, minimum: 0, maximum: 1, description: By default from its cues and length.}
        confidence: {type: number, minimum: 0, maximum: 1, description: "1 by default, and 0.5 for an insight."}
        pinned: {type: boolean}
        source: {type: string}
        sources: {type: array, items: {$ref: "#/components/schemas/Source"}}
        ttl: {$ref: "#/components/schemas/Duration"}
        index: {$ref: "#/components/schemas/Index"}
        embedding: {type: array, items: {type: number}, description: "Stored, and never returned."}
        actor: {$ref: "#/components/schemas/GivenID"}
        reason: {type: string}
    EntryPatch:
      type: object
      description: Null restores a field's default.
      properties:
        content: {type: string}
        kind: {type: string, nullable: true, description: "A free label: fact, preference, episode, procedure, insight…"}
        title: {type: string, nullable: true}
        compact: {type: string, nullable: true, description: A short form for prompts.}
        content_type: {type: string, nullable: true, enum: [text, markdown, json, null]}
        category: {type: string, nullable: true}
        tags: {nullable: true, allOf: [{$ref: "#/components/schemas/Strings"}]}
        related: {nullable: true, allOf: [{$ref: "#/components/schemas/Strings"}]}
        metadata: {nullable: true, allOf: [{$ref: "#/components/schemas/Metadata"}]}
        subject: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenID"}]}
        attribute: {type: string, nullable: true, description: "What it gives the value of, such as `home`. A proposal for the same subject and attribute replaces it."}
        importance: {type: number, nullable: true, minimum: 0, maximum: 1, description: By default from its cues and length.}
        confidence: {type: number, nullable: true, minimum: 0, maximum: 1, description: "1 by default, and 0.5 for an insight."}
        pinned: {type: boolean, nullable: true}
        source: {type: string, nullable: true}
        sources: {type: array, nullable: true, items: {$ref: "#/components/schemas/Source"}}
        ttl: {$ref: "#/components/schemas/Duration"}
        index: {$ref: "#/components/schemas/Index"}
        embedding: {type: array, nullable: true, items: {type: number}, description: "Stored, and never returned."}
        actor: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenID"}]}
        reason: {type: string, nullable: true}
    Source:
      type: object
      required: [conversation_id, message_id]
      properties:
        conversation_id: {type: string}
        message_id: {type: string}

    Decision:
      type: object
      required: [id, op, key, version, reason, actor, reverted_at, created_at]
      properties:
        id: {type: string}
        op: {type: string, enum: [add, update, delete, noop, reject]}
        key: {type: string, nullable: true, description: "Null if there was no entry, or it has been purged."}
        version: {type: integer, nullable: true, description: The version that it left current.}
        reason: {type: string}
        actor: {type: string}
        reverted_at: {$ref: "#/components/schemas/OptionalTime"}
        created_at: {$ref: "#/components/schemas/Time"}
        entry: {$ref: "#/components/schemas/Entry"}
    Consolidation:
      type: object
      required: [id, status, trigger, dry_run, promoted, merged, archived, unfinished, started_at, finished_at]
      properties:
        id: {type: string}
        status: {type: string, enum: [running, done, interrupted]}
        trigger: {type: string, enum: [schedule, request]}
        dry_run: {type: boolean}
        promoted: {type: integer}
        merged: {type: integer}
        archived: {type: integer}
        unfinished: {type: boolean, description: It left work for the next run.}
        started_at: {$ref: "#/components/schemas/Time"}
        finished_at: {$ref: "#/components/schemas/OptionalTime"}
        actions:
          type: array
          description: Only in the reply to the request that ran it.
          items:
            type: object
            required: [action, key]
            properties:
              action: {type: string, enum: [promote, merge, archive]}
              key: {type: string}
              score: {type: number}
              into: {type: string}
    Gates:
      type: object
      required: [open, rested, ended_conversations, recalled_entries, running, last_run_at, next_check_at]
      properties:
        open: {type: boolean, description: Whether a nightly run would go ahead.}
        rested: {type: boolean, description: A day has passed since the last run.}
        ended_conversations: {type: integer, description: Since the last run; 3 are enough.}
        recalled_entries: {type: integer, description: "Recalled twice, and since the last run; 5 are enough."}
        running: {type: boolean}
        last_run_at: {$ref: "#/components/schemas/OptionalTime"}
        next_check_at: {$ref: "#/components/schemas/OptionalTime"}
    Preferences:
      type: object
      required: [extract]
      properties:
        extract: {type: boolean, description: "Whether anything is learned from the messages that come."}
    Hit:
      type: object
      required: [type, score, snippet, highlights]
      properties:
        type: {type: string, enum: [message, entry, conversation, attachment], description: Names the field that holds what was found.}
        score: {$ref: "#/components/schemas/Fraction"}
        snippet: {type: string, description: Plain text.}
        highlights:
          type: array
          description: "`[start, end)` pairs in the snippet, in UTF-16 units."
          items: {type: array, minItems: 2, maxItems: 2, items: {type: integer}}
        message: {$ref: "#/components/schemas/Message"}
        shared: {type: boolean, description: "True for an entry of the tenant's user `_shared`."}
        explanation:
          type: object
          description: With `explain`. The first three add up, and the rest multiply the sum.
          properties:
            words: {type: number}
            conversation: {type: number}
            in_period: {type: number}
            period: {type: number}
            together: {type: number}
            speaker: {type: number}
            when: {type: number}
            role: {type: number}
            standing: {type: number}
            word_rank: {type: integer, description: "In a hybrid recall, its place by the parts above, from 1; 0 for none."}
            vector_rank: {type: integer, description: Its place by meaning; 0 for none.}
            similarity: {type: number, description: The cosine of its nearest piece.}
            novelty: {type: number, description: Below 1 if a better hit says nearly the same.}
        conversation_title: {type: string, description: With a message.}
        entry: {$ref: "#/components/schemas/Entry"}
        conversation: {$ref: "#/components/schemas/Conversation"}
        attachment: {$ref: "#/components/schemas/Attachment"}
    Event:
      type: object
      description: Names what changed, and never holds content. `gap` tells a consumer that the user's events up to `seq` are no longer kept.
      required: [seq, type, origin, user, created_at]
      properties:
        seq: {type: integer, description: Counts per user.}
        type:
          type: string
          enum:
            - conversation.created
            - conversation.updated
            - conversation.deleted
            - conversation.ended
            - state.updated
            - user.erased
            - message.created
            - message.completed
            - message.updated
            - message.deleted
            - entry.created
            - entry.updated
            - entry.deleted
            - entry.expired
            - entry.purged
            - entry.hidden
            - entry.pruned
            - task.created
            - task.updated
            - task.claimed
            - task.closed
            - task.commented
            - task.deleted
            - attachment.created
            - attachment.updated
            - attachment.deleted
            - gap
        origin: {type: string, enum: [live, worker, import, fork, sync]}
        user: {type: string}
        actor: {type: string}
        conversation_id: {type: string}
        message_id: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        namespace: {type: string}
        key: {type: string}
        attachment_id: {type: string}
        task_id: {type: string}
        delivery_id: {type: string, description: From a consumer.}
        attempt: {type: integer, description: From a consumer; counts from 1.}
        created_at: {$ref: "#/components/schemas/Time"}
    Import:
      type: object
      description: The counts are what this import added; `skipped` counts the conversations that added nothing, being known or broken.
      required: [id, status, name, format, conversations, messages, entries, attachments, tasks, skipped, errors, notes, created_at, updated_at]
      properties:
        id: {type: string}
        status: {type: string, enum: [running, done, failed]}
        name: {type: string}
        format: {type: string, nullable: true}
        conversations: {type: integer}
        messages: {type: integer}
        entries: {type: integer}
        attachments: {type: integer}
        tasks: {type: integer}
        skipped: {type: integer}
        notes: {type: array, description: What was assumed or left out., items: {type: string}}
        errors:
          type: array
          items:
            type: object
            required: [where, message]
            properties:
              where: {type: string}
              message: {type: string}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}

    TaskType: {type: string, enum: [task, bug, feature, chore, epic]}
    TaskStatus: {type: string, enum: [open, in_progress, blocked, closed, deferred]}
    Priority: {type: integer, minimum: 0, maximum: 4, description: "0 is the highest, and a new task has 2."}
    Task:
      type: object
      required: [id, namespace, title, description, type, status, priority, assignee, labels, depends_on, blocked_by, blocks, comments, metadata, revision, created_by, created_at, updated_at, closed_at]
      properties:
        id: {$ref: "#/components/schemas/ID"}
        namespace: {type: string}
        title: {type: string}
        description: {type: string}
        type: {$ref: "#/components/schemas/TaskType"}
        status: {$ref: "#/components/schemas/TaskStatus"}
        priority: {$ref: "#/components/schemas/Priority"}
        assignee: {type: string, nullable: true}
        labels: {$ref: "#/components/schemas/Strings"}
        depends_on: {$ref: "#/components/schemas/Strings"}
        blocked_by: {type: array, items: {type: string}, description: Those of `depends_on` that are not closed.}
        blocks: {type: array, items: {type: string}, description: The tasks that depend on this one.}
        comments: {type: array, items: {$ref: "#/components/schemas/Comment"}}
        metadata: {$ref: "#/components/schemas/Metadata"}
        revision: {type: integer}
        created_by: {type: string}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
        closed_at: {$ref: "#/components/schemas/OptionalTime"}
    TaskPage:
      type: object
      required: [data, next_cursor]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Task"}}
        next_cursor: {$ref: "#/components/schemas/Cursor"}
    TaskDraft:
      type: object
      required: [title]
      properties:
        id: {$ref: "#/components/schemas/GivenID"}
        title: {type: string}
        description: {type: string, nullable: true}
        type: {$ref: "#/components/schemas/TaskType"}
        status: {$ref: "#/components/schemas/TaskStatus"}
        priority: {$ref: "#/components/schemas/Priority"}
        assignee: {type: string, nullable: true}
        labels: {type: array, nullable: true, items: {type: string}}
        depends_on: {type: array, nullable: true, items: {$ref: "#/components/schemas/GivenID"}, description: Tasks of the same namespace. It replaces the list.}
        metadata: {$ref: "#/components/schemas/Metadata"}
        actor: {$ref: "#/components/schemas/GivenID"}
    TaskPatch:
      type: object
      properties:
        title: {type: string}
        description: {type: string, nullable: true}
        type: {nullable: true, allOf: [{$ref: "#/components/schemas/TaskType"}]}
        status: {nullable: true, allOf: [{$ref: "#/components/schemas/TaskStatus"}]}
        priority: {nullable: true, allOf: [{$ref: "#/components/schemas/Priority"}]}
        assignee: {type: string, nullable: true}
        labels: {type: array, nullable: true, items: {type: string}}
        depends_on: {type: array, nullable: true, items: {$ref: "#/components/schemas/GivenID"}, description: Tasks of the same namespace. It replaces the list.}
        metadata: {nullable: true, allOf: [{$ref: "#/components/schemas/Metadata"}]}
        actor: {nullable: true, allOf: [{$ref: "#/components/schemas/GivenID"}]}
    Comment:
      type: object
      required: [id, actor, text, created_at]
      properties:
        id: {type: string}
        actor: {type: string}
        text: {type: string}
        created_at: {$ref: "#/components/schemas/Time"}
    Briefing:
      type: object
      required: [id, text, tokens, hash, created_at]
      properties:
        id: {type: string, nullable: true, description: Only a frozen one has an id.}
        text: {type: string, description: Markdown.}
        tokens: {type: integer}
        hash: {type: string, description: "The SHA-256 of the text, in hex."}
        created_at: {$ref: "#/components/schemas/OptionalTime"}
    SyncRecord:
      type: object
      required: [type, namespace, key]
      properties:
        type: {type: string, enum: [entry, task]}
        namespace: {type: string}
        key: {type: string}
        digest: {type: string, description: Equal for equal copies.}
        force: {type: boolean, description: "Drop a task's dependency that would close a cycle, which otherwise gives the error `conflict`."}
        state: {type: object, additionalProperties: true, description: "One server's copy. Pass it on byte for byte, and rely on nothing in it."}
        error:
          type: object
          description: Why the server could not take the other's copy.
          required: [code, message]
          properties:
            code: {type: string}
            message: {type: string}
            field: {type: string}
    SyncRecords:
      type: object
      required: [records]
      properties:
        records: {type: array, items: {$ref: "#/components/schemas/SyncRecord"}}
    SyncRecordPage:
      type: object
      required: [data, next_cursor]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/SyncRecord"}}
        next_cursor: {$ref: "#/components/schemas/Cursor"}
    SyncLink:
      type: object
      required: [name, holder, leased_until, state, last_event, updated_at]
      properties:
        name: {type: string}
        holder: {type: string, nullable: true}
        leased_until: {$ref: "#/components/schemas/OptionalTime"}
        state: {$ref: "#/components/schemas/Metadata"}
        last_event: {type: integer, description: The seq of the user's newest event.}
        updated_at: {$ref: "#/components/schemas/Time"}
    SyncLinks:
      type: object
      required: [data, next_cursor, replica]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/SyncLink"}}
        next_cursor: {$ref: "#/components/schemas/Cursor"}
        replica: {type: string, description: Names this user on this server.}

    OpenAIConversation:
      type: object
      required: [id, object, created_at, metadata]
      properties:
        id: {type: string}
        object: {type: string, enum: [conversation]}
        created_at: {type: integer, description: Unix seconds.}
        metadata: {$ref: "#/components/schemas/Metadata"}
    OpenAIDeleted:
      type: object
      required: [id, object, deleted]
      properties:
        id: {type: string}
        object: {type: string, enum: [conversation.deleted, file]}
        deleted: {type: boolean}
    OpenAIItem:
      type: object
      required: [id, type]
      additionalProperties: true
      properties:
        id: {type: string}
        type: {type: string}
    OpenAIItems:
      type: object
      required: [object, data, first_id, last_id, has_more]
      properties:
        object: {type: string, enum: [list]}
        data: {type: array, items: {$ref: "#/components/schemas/OpenAIItem"}}
        first_id: {type: string, nullable: true}
        last_id: {type: string, nullable: true}
        has_more: {type: boolean}
    OpenAIFile:
      type: object
      required: [id, object, bytes, created_at, expires_at, filename, purpose, status]
      properties:
        id: {type: string}
        object: {type: string, enum: [file]}
        bytes: {type: integer}
        created_at: {type: integer}
        expires_at: {type: integer, nullable: true}
        filename: {type: string}
        purpose: {type: string}
        status: {type: string, enum: [processed]}
    OpenAIFiles:
      type: object
      required: [object, data, first_id, last_id, has_more]
      properties:
        object: {type: string, enum: [list]}
        data: {type: array, items: {$ref: "#/components/schemas/OpenAIFile"}}
        first_id: {type: string, nullable: true}
        last_id: {type: string, nullable: true}
        has_more: {type: boolean}

    StoreItem:
      type: object
      required: [namespace, key, value, created_at, updated_at]
      properties:
        namespace: {$ref: "#/components/schemas/Strings"}
        key: {type: string}
        value: {$ref: "#/components/schemas/Metadata"}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
        score: {type: number, nullable: true, description: "Only in a search, and null without a query."}
    StoreItems:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/StoreItem"}}
    StoreNamespaces:
      type: object
      required: [namespaces]
      properties:
        namespaces: {type: array, items: {$ref: "#/components/schemas/Strings"}}
