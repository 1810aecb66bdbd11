package handlers

type route struct {
	method, path string
	access       access
	handle       func(*call) error
}

func (a *api) routes() []route {
	const (
		get, head, post, put, patch, del = "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"

		conversation = "/v1/conversations/:id"
		message      = conversation + "/messages/:message_id"
		attachment   = "/v1/attachments/:id"
		namespace    = "/v1/namespaces/:namespace"
		entry        = namespace + "/entries/:key"
		task         = namespace + "/tasks/:id"
		channel      = "/v1/channels/:key"
		consumer     = "/v1/consumers/:name"
		foreign      = openAIPrefix + "/conversations/:id"
		store        = langGraphPrefix + "/store"
	)
	return []route{
		{get, "/", public, serveConsole},
		{get, "/assets/:file", public, serveConsole},
		{get, "/openapi.yaml", public, serveReference},
		{get, "/healthz", public, a.health},
		{head, "/healthz", public, a.health},
		{get, "/readyz", public, a.readiness},
		{head, "/readyz", public, a.readiness},

		{post, "/v1/tenants", forOperator, a.createTenant},
		{get, "/v1/tenants", forOperator, a.listTenants},
		{get, "/v1/tenants/:id", forOperator, a.getTenant},
		{patch, "/v1/tenants/:id", forOperator, a.patchTenant},
		{del, "/v1/tenants/:id", forOperator, a.deleteTenant},
		{get, "/metrics", forOperator, a.metrics},

		{get, "/v1/me", forCaller, a.describeCaller},
		{post, "/v1/keys", forTenant, a.createKey},
		{get, "/v1/keys", forTenant, a.listKeys},
		{del, "/v1/keys/:id", forTenant, a.revokeKey},
		{post, "/v1/keys/:id/rotate", forTenant, a.rotateKey},
		{post, "/v1/tokens", forTenant, a.createToken},
		{get, "/v1/status", forTenant, a.status},
		{get, "/v1/settings", forTenant, a.getSettings},
		{patch, "/v1/settings", forTenant, a.patchSettings},
		{get, "/v1/users", forTenant, a.listUsers},
		{get, "/v1/users/:id", forTenant, a.getUser},
		{get, "/v1/usage", forTenant, a.getUsage},

		{get, "/v1/channels", forTenant, a.listChannels},
		{get, channel, forTenant, a.getChannel},
		{del, channel, forTenant, a.deleteChannel},
		{post, channel + "/messages", forChannel, a.deliverMessage},
		{put, channel + "/messages/:external_id", forChannel, a.editDelivered},
		{del, channel + "/messages/:external_id", forChannel, a.deleteDelivered},
		{post, channel + "/reset", forChannel, a.resetChannel},
		{post, channel + "/turns", forChannel, a.takeTurn},

		{get, "/v1/consumers", forTenant, a.listConsumers},
		{put, consumer, forTenant, a.putConsumer},
		{get, consumer, forTenant, a.getConsumer},
		{del, consumer, forTenant, a.deleteConsumer},
		{post, consumer + "/pull", forTenant, a.pull},
		{post, consumer + "/ack", forTenant, settle(a.Consumers.Ack)},
		{post, consumer + "/nack", forTenant, settle(a.Consumers.Nack)},
		{post, consumer + "/redrive", forTenant, settle(a.Consumers.Redrive)},
		{get, consumer + "/dead-letters", forTenant, a.listDeadLetters},

		{post, "/v1/conversations", forUser, a.createConversation},
		{get, "/v1/conversations", forUser, a.listConversations},
		{get, conversation, forUser, a.getConversation},
		{patch, conversation, forUser, a.patchConversation},
		{del, conversation, forUser, a.deleteConversation},
		{post, conversation + "/auto-title", forUser, a.autoTitle},
		{post, conversation + "/fork", forUser, a.forkConversation},
		{post, conversation + "/end", forUser, a.endConversation},
		{post, conversation + "/context", forReader, a.buildContext},

		{get, conversation + "/state", forUser, a.getState},
		{patch, conversation + "/state", forUser, a.patchState},
		{del, conversation + "/state", forUser, a.deleteState},
		{get, "/v1/state", forUser, a.getState},
		{patch, "/v1/state", forUser, a.patchState},
		{del, "/v1/state", forUser, a.deleteState},

		{post, conversation + "/messages", forUser, a.appendMessages},
		{get, conversation + "/messages", forUser, a.listMessages},
		{post, conversation + "/messages/delete", forUser, a.deleteMessages},
		{get, message, forUser, a.getMessage},
		{put, message, forUser, a.putMessage},
		{patch, message, forUser, a.patchMessage},
		{del, message, forUser, a.deleteMessage},
		{get, message + "/revisions", forUser, a.listRevisions},
		{post, message + "/chunks", forUser, a.addChunks},
		{post, message + "/finish", forUser, a.finishMessage},
		{post, message + "/cancel", forUser, a.cancelMessage},
		{get, conversation + "/stream", forFollower, a.followStream},

		{post, "/v1/attachments", forUser, a.upload},
		{get, "/v1/attachments", forUser, a.listAttachments},
		{get, attachment, forUser, a.getAttachment},
		{del, attachment, forUser, a.deleteAttachment},
		{get, attachment + "/content", forUser, a.getContent},
		{head, attachment + "/content", forUser, a.getContent},
		{get, attachment + "/text", forUser, a.getAttachmentText},
		{post, attachment + "/url", forReader, a.signURL},
		{get, "/v1/signed/:id", public, a.getSigned},
		{head, "/v1/signed/:id", public, a.getSigned},

		{get, "/v1/namespaces", forUser, a.listNamespaces},
		{get, namespace, forUser, a.getNamespace},
		{put, namespace, forUser, a.putNamespace},
		{patch, namespace, forUser, a.patchNamespace},
		{del, namespace, forUser, a.deleteNamespace},

		{post, namespace + "/entries", forUser, a.addEntry},
		{get, namespace + "/entries", forUser, a.listEntries},
		{get, entry, forUser, a.getEntry},
		{put, entry, forUser, a.putEntry},
		{patch, entry, forUser, a.patchEntry},
		{del, entry, forUser, a.deleteEntry},
		{get, entry + "/versions", forUser, a.listVersions},
		{post, entry + "/revert", forUser, a.revertEntry},
		{post, entry + "/reinforce", forUser, a.reinforceEntry},
		{get, entry + "/timeline", forUser, a.getTimeline},
		{get, "/v1/entries", forUser, a.listLearned},

		{post, namespace + "/propose", forUser, a.propose},
		{get, namespace + "/decisions", forUser, a.listDecisions},
		{post, namespace + "/decisions/:id/revert", forUser, a.revertDecision},
		{post, namespace + "/capture", forUser, a.capture},
		{post, namespace + "/suggest-key", forReader, a.suggestKey},
		{post, namespace + "/daily", forUser, a.addNote},
		{get, namespace + "/daily", forUser, a.listDays},
		{get, namespace + "/daily/:date", forUser, a.listNotes},
		{post, namespace + "/consolidations", forUser, a.consolidate},
		{get, namespace + "/consolidations", forUser, a.listConsolidations},
		{get, "/v1/preferences", forUser, a.getPreferences},
		{patch, "/v1/preferences", forUser, a.patchPreferences},

		{post, namespace + "/tasks", forUser, a.createTask},
		{get, namespace + "/tasks", forUser, a.listTasks},
		{get, task, forUser, a.getTask},
		{patch, task, forUser, a.patchTask},
		{del, task, forUser, a.deleteTask},
		{post, task + "/claim", forUser, a.claimTask},
		{post, task + "/close", forUser, a.closeTask},
		{post, task + "/comments", forUser, a.commentOnTask},
		{put, task + "/dependencies/:other", forUser, a.addDependency},
		{del, task + "/dependencies/:other", forUser, a.removeDependency},
		{post, namespace + "/briefing", forReader, a.brief},
		{get, namespace + "/briefings/:id", forUser, a.getBriefing},
		{del, namespace + "/briefings/:id", forUser, a.deleteBriefing},

		{get, "/v1/sync/records", forUser, a.listSyncRecords},
		{post, "/v1/sync/exchange", forUser, a.exchange},
		{get, "/v1/sync/links", forUser, a.listLinks},
		{put, "/v1/sync/links/:name", forUser, a.holdLink},
		{del, "/v1/sync/links/:name", forUser, a.deleteLink},

		{get, "/v1/search", forUser, a.search},
		{post, "/v1/recall", forReader, a.recall},
		{get, "/v1/events", forFollower, a.listEvents},

		{post, "/v1/imports", forUser, a.startImport},
		{get, "/v1/imports", forUser, a.listImports},
		{get, "/v1/imports/:id", forUser, a.getImport},
		{get, "/v1/export", forUser, a.export},

		{del, "/v1/users/:id", forTenant, a.eraseUser},
		{del, "/v1/me", forUser, a.eraseSelf},
		{del, "/v1/authors/:author", forUserOrTenant, a.eraseAuthor},

		{post, openAIPrefix + "/conversations", forUser, a.openAICreate},
		{get, foreign, forUser, a.openAIGet},
		{post, foreign, forUser, a.openAIUpdate},
		{del, foreign, forUser, a.openAIDelete},
		{post, foreign + "/items", forUser, a.addItems},
		{get, foreign + "/items", forUser, a.listItems},
		{get, foreign + "/items/:item_id", forUser, a.getItem},
		{del, foreign + "/items/:item_id", forUser, a.deleteItem},
		{post, openAIPrefix + "/files", forUser, a.uploadFile},
		{get, openAIPrefix + "/files", forUser, a.listFiles},
		{get, openAIPrefix + "/files/:id", forUser, a.getFile},
		{del, openAIPrefix + "/files/:id", forUser, a.deleteFile},
		{get, openAIPrefix + "/files/:id/content", forUser, a.getContent},

		{put, store + "/items", forUser, a.storePut},
		{get, store + "/items", forUser, a.storeGet},
		{del, store + "/items", forUser, a.storeDelete},
		{post, store + "/items/search", forReader, a.storeSearch},
		{post, store + "/namespaces", forReader, a.storeNamespaces},

		{post, "/mcp", forReader, a.serveMCP},
	}
}
