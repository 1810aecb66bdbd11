package tests

// audience is whom a route serves.
type audience int

const (
	anyone audience = iota
	operator
	tenant
	user
)

// A probe is a request for one route, aimed at what the owner has.
type probe struct {
	audience    audience
	query, body string
	// owner is the status for the owner, and stranger the status for another
	// of the same audience, whose reply must also hold nothing of the owner's.
	owner, stranger int
}

const (
	aMessage = `{"role":"user","content":"x"}`
	anEntry  = `{"content":"x"}`
	aForm    = "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"x\"\r\n\r\nx\r\n--b--\r\n"
)

var probes = map[string]probe{
	"GET /":               {anyone, "", "", 200, 200},
	"GET /assets/:file":   {anyone, "", "", 200, 200},
	"GET /openapi.yaml":   {anyone, "", "", 200, 200},
	"GET /healthz":        {anyone, "", "", 200, 200},
	"HEAD /healthz":       {anyone, "", "", 200, 200},
	"HEAD /readyz":        {anyone, "", "", 200, 200},
	"GET /readyz":         {anyone, "", "", 200, 200},
	"GET /v1/signed/:id":  {anyone, "", "", 401, 401},
	"HEAD /v1/signed/:id": {anyone, "", "", 401, 401},

	"POST /v1/tenants":       {operator, "", `{"id":"new"}`, 201, 0},
	"GET /v1/tenants":        {operator, "", "", 200, 0},
	"GET /v1/tenants/:id":    {operator, "", "", 200, 0},
	"PATCH /v1/tenants/:id":  {operator, "", `{"limits":{"storage_bytes":1}}`, 200, 0},
	"DELETE /v1/tenants/:id": {operator, "", "", 204, 0},
	"GET /metrics":           {operator, "", "", 200, 0},

	"POST /v1/keys":            {tenant, "", `{"user":"ana"}`, 201, 201},
	"GET /v1/keys":             {tenant, "", "", 200, 200},
	"DELETE /v1/keys/:id":      {tenant, "", "", 204, 404},
	"POST /v1/keys/:id/rotate": {tenant, "", "", 200, 404},
	"POST /v1/tokens":          {tenant, "", `{"user":"ana"}`, 201, 201},
	"GET /v1/status":           {tenant, "", "", 200, 200},
	"GET /v1/settings":         {tenant, "", "", 200, 200},
	"PATCH /v1/settings":       {tenant, "", `{"user_limits":{"storage_bytes":1000000}}`, 200, 200},
	"GET /v1/users":            {tenant, "", "", 200, 200},
	"GET /v1/users/:id":        {tenant, "", "", 200, 404},
	"GET /v1/usage":            {tenant, "", "", 200, 200},

	"GET /v1/channels":                               {tenant, "", "", 200, 200},
	"GET /v1/channels/:key":                          {tenant, "", "", 200, 404},
	"DELETE /v1/channels/:key":                       {tenant, "", "", 204, 404},
	"POST /v1/channels/:key/messages":                {tenant, "", `{"external_id":"1","content":"x"}`, 200, 201},
	"PUT /v1/channels/:key/messages/:external_id":    {tenant, "", `{"content":"x"}`, 200, 200},
	"DELETE /v1/channels/:key/messages/:external_id": {tenant, "", "", 204, 204},
	"POST /v1/channels/:key/reset":                   {tenant, "", "", 200, 200},
	"POST /v1/channels/:key/turns":                   {tenant, "", `{"external_id":"1"}`, 201, 201},

	"GET /v1/consumers":                    {tenant, "", "", 200, 200},
	"PUT /v1/consumers/:name":              {tenant, "", `{"from":"start"}`, 200, 201},
	"GET /v1/consumers/:name":              {tenant, "", "", 200, 404},
	"DELETE /v1/consumers/:name":           {tenant, "", "", 204, 404},
	"POST /v1/consumers/:name/pull":        {tenant, "", "", 200, 404},
	"POST /v1/consumers/:name/ack":         {tenant, "", `{"ids":["x"]}`, 200, 404},
	"POST /v1/consumers/:name/nack":        {tenant, "", `{"ids":["x"]}`, 200, 404},
	"POST /v1/consumers/:name/redrive":     {tenant, "", "", 200, 404},
	"GET /v1/consumers/:name/dead-letters": {tenant, "", "", 200, 404},

	"POST /v1/conversations":       {user, "", `{"id":"c"}`, 200, 201},
	"GET /v1/conversations":        {user, "", "", 200, 200},
	"GET /v1/conversations/:id":    {user, "", "", 200, 404},
	"PATCH /v1/conversations/:id":  {user, "", `{"title":"x"}`, 200, 404},
	"DELETE /v1/conversations/:id": {user, "", "", 204, 404},

	"POST /v1/conversations/:id/auto-title": {user, "", `{"title":"x"}`, 200, 404},
	"POST /v1/conversations/:id/fork":       {user, "", "", 201, 404},
	"POST /v1/conversations/:id/end":        {user, "", `{"summary":"x"}`, 200, 404},
	"POST /v1/conversations/:id/context":    {user, "", `{"max_tokens":4000}`, 200, 404},
	"GET /v1/conversations/:id/state":       {user, "", "", 200, 404},
	"PATCH /v1/conversations/:id/state":     {user, "", `{"a":1}`, 200, 404},
	"DELETE /v1/conversations/:id/state":    {user, "", "", 204, 404},
	"GET /v1/state":                         {user, "", "", 200, 200},
	"PATCH /v1/state":                       {user, "", `{"a":1}`, 200, 200},
	"DELETE /v1/state":                      {user, "", "", 204, 204},

	"POST /v1/conversations/:id/messages/:message_id/chunks": {user, "", `{"index":0,"text":"x"}`, 201, 404},
	"POST /v1/conversations/:id/messages/:message_id/finish": {user, "", "", 200, 404},
	"POST /v1/conversations/:id/messages/:message_id/cancel": {user, "", "", 200, 404},
	"GET /v1/conversations/:id/stream":                       {user, "?message_id=first", "", 200, 404},

	"POST /v1/conversations/:id/messages":                      {user, "", aMessage, 201, 404},
	"GET /v1/conversations/:id/messages":                       {user, "", "", 200, 404},
	"POST /v1/conversations/:id/messages/delete":               {user, "", `{"ids":["m"]}`, 204, 404},
	"GET /v1/conversations/:id/messages/:message_id":           {user, "", "", 200, 404},
	"PUT /v1/conversations/:id/messages/:message_id":           {user, "?create=true", aMessage, 200, 201},
	"PATCH /v1/conversations/:id/messages/:message_id":         {user, "", aMessage, 200, 404},
	"DELETE /v1/conversations/:id/messages/:message_id":        {user, "", "", 204, 404},
	"GET /v1/conversations/:id/messages/:message_id/revisions": {user, "", "", 200, 404},

	"POST /v1/attachments":             {user, "", secret, 201, 201},
	"GET /v1/attachments":              {user, "", "", 200, 200},
	"GET /v1/attachments/:id":          {user, "", "", 200, 404},
	"DELETE /v1/attachments/:id":       {user, "", "", 204, 404},
	"GET /v1/attachments/:id/content":  {user, "", "", 200, 404},
	"HEAD /v1/attachments/:id/content": {user, "", "", 200, 404},
	"GET /v1/attachments/:id/text":     {user, "", "", 200, 404},
	"POST /v1/attachments/:id/url":     {user, "", "", 200, 404},

	"GET /v1/namespaces":               {user, "", "", 200, 200},
	"GET /v1/namespaces/:namespace":    {user, "", "", 200, 404},
	"PUT /v1/namespaces/:namespace":    {user, "", `{"max_entries":9}`, 200, 201},
	"PATCH /v1/namespaces/:namespace":  {user, "", `{"max_entries":9}`, 200, 404},
	"DELETE /v1/namespaces/:namespace": {user, "", "", 204, 404},

	"POST /v1/namespaces/:namespace/entries":              {user, "", anEntry, 201, 201},
	"GET /v1/namespaces/:namespace/entries":               {user, "?descendants=true&status=all", "", 200, 200},
	"GET /v1/namespaces/:namespace/entries/:key":          {user, "", "", 200, 404},
	"PUT /v1/namespaces/:namespace/entries/:key":          {user, "", anEntry, 200, 201},
	"PATCH /v1/namespaces/:namespace/entries/:key":        {user, "", anEntry, 200, 404},
	"DELETE /v1/namespaces/:namespace/entries/:key":       {user, "?purge=true", "", 204, 404},
	"GET /v1/namespaces/:namespace/entries/:key/versions": {user, "", "", 200, 404},
	"POST /v1/namespaces/:namespace/entries/:key/revert":  {user, "", `{"version":1}`, 200, 404},
	"GET /v1/entries": {user, "?conversation_id=c", "", 200, 200},

	"POST /v1/namespaces/:namespace/entries/:key/reinforce": {user, "", "", 200, 404},
	"GET /v1/namespaces/:namespace/entries/:key/timeline":   {user, "", "", 200, 404},
	"POST /v1/namespaces/:namespace/propose":                {user, "", anEntry, 200, 200},
	"GET /v1/namespaces/:namespace/decisions":               {user, "", "", 200, 200},
	"POST /v1/namespaces/:namespace/decisions/:id/revert":   {user, "", "", 200, 404},
	"POST /v1/namespaces/:namespace/capture":                {user, "", `{"content":"## Learnings\n- Something long enough to keep"}`, 200, 200},
	"POST /v1/namespaces/:namespace/suggest-key":            {user, "", `{"title":"x"}`, 200, 200},
	"POST /v1/namespaces/:namespace/daily":                  {user, "", anEntry, 201, 201},
	"GET /v1/namespaces/:namespace/daily":                   {user, "", "", 200, 200},
	"GET /v1/namespaces/:namespace/daily/:date":             {user, "", "", 200, 200},
	"POST /v1/namespaces/:namespace/consolidations":         {user, "", `{"dry_run":false}`, 200, 404},
	"GET /v1/namespaces/:namespace/consolidations":          {user, "", "", 200, 200},
	"GET /v1/preferences":                                   {user, "", "", 200, 200},
	"PATCH /v1/preferences":                                 {user, "", `{"extract":false}`, 200, 200},

	"POST /v1/namespaces/:namespace/tasks":                           {user, "", `{"id":"t","title":"x"}`, 200, 201},
	"GET /v1/namespaces/:namespace/tasks":                            {user, "", "", 200, 200},
	"GET /v1/namespaces/:namespace/tasks/:id":                        {user, "", "", 200, 404},
	"PATCH /v1/namespaces/:namespace/tasks/:id":                      {user, "", `{"title":"x"}`, 200, 404},
	"DELETE /v1/namespaces/:namespace/tasks/:id":                     {user, "", "", 204, 404},
	"POST /v1/namespaces/:namespace/tasks/:id/claim":                 {user, "", `{"actor":"x"}`, 200, 404},
	"POST /v1/namespaces/:namespace/tasks/:id/close":                 {user, "", "", 200, 404},
	"POST /v1/namespaces/:namespace/tasks/:id/comments":              {user, "", `{"text":"x"}`, 201, 404},
	"PUT /v1/namespaces/:namespace/tasks/:id/dependencies/:other":    {user, "", "", 201, 404},
	"DELETE /v1/namespaces/:namespace/tasks/:id/dependencies/:other": {user, "", "", 204, 404},
	"POST /v1/namespaces/:namespace/briefing":                        {user, "", `{"freeze":true}`, 200, 200},
	"GET /v1/namespaces/:namespace/briefings/:id":                    {user, "", "", 200, 404},
	"DELETE /v1/namespaces/:namespace/briefings/:id":                 {user, "", "", 204, 404},

	"GET /v1/sync/records": {user, "?namespace=prefs", "", 200, 200},
	"POST /v1/sync/exchange": {user, "", `{"records":[{"type":"entry","namespace":"prefs","key":"drink","state":{}},` +
		`{"type":"task","namespace":"prefs","key":"t","state":{"grave":{"through":"7000000000000000000000"}}}]}`, 200, 200},
	"GET /v1/sync/links":          {user, "", "", 200, 200},
	"PUT /v1/sync/links/:name":    {user, "", `{"holder":"x"}`, 200, 201},
	"DELETE /v1/sync/links/:name": {user, "", "", 204, 404},

	"GET /v1/search":  {user, "?q=zqx", "", 200, 200},
	"POST /v1/recall": {user, "", `{"query":"zqx91"}`, 200, 200},
	"GET /v1/events":  {user, "", "", 200, 200},

	"POST /v1/imports":    {user, "", "[]", 202, 202},
	"GET /v1/imports":     {user, "", "", 200, 200},
	"GET /v1/imports/:id": {user, "", "", 200, 404},
	"GET /v1/export":      {user, "?format=jsonl", "", 200, 200},

	"DELETE /v1/users/:id":       {tenant, "", "", 204, 404},
	"GET /v1/me":                 {user, "", "", 200, 200},
	"DELETE /v1/me":              {user, "", "", 204, 204},
	"DELETE /v1/authors/:author": {user, "", "", 204, 204},

	"POST /openai/v1/conversations":                      {user, "", `{"items":[{"role":"user","content":"x"}]}`, 200, 200},
	"GET /openai/v1/conversations/:id":                   {user, "", "", 200, 404},
	"POST /openai/v1/conversations/:id":                  {user, "", `{"metadata":{"a":"b"}}`, 200, 404},
	"DELETE /openai/v1/conversations/:id":                {user, "", "", 200, 404},
	"POST /openai/v1/conversations/:id/items":            {user, "", `{"items":[]}`, 200, 404},
	"GET /openai/v1/conversations/:id/items":             {user, "?after=m", "", 200, 404},
	"GET /openai/v1/conversations/:id/items/:item_id":    {user, "", "", 200, 404},
	"DELETE /openai/v1/conversations/:id/items/:item_id": {user, "", "", 200, 404},
	"POST /openai/v1/files":                              {user, "", aForm, 200, 200},
	"GET /openai/v1/files":                               {user, "", "", 200, 200},
	"GET /openai/v1/files/:id":                           {user, "", "", 200, 404},
	"DELETE /openai/v1/files/:id":                        {user, "", "", 200, 404},
	"GET /openai/v1/files/:id/content":                   {user, "", "", 200, 404},

	"PUT /langgraph/store/items":         {user, "", `{"namespace":["prefs"],"key":"drink","value":{}}`, 204, 204},
	"GET /langgraph/store/items":         {user, "?namespace=prefs&key=drink&refresh_ttl=true", "", 200, 200},
	"DELETE /langgraph/store/items":      {user, "", `{"namespace":["prefs"],"key":"drink"}`, 204, 204},
	"POST /langgraph/store/items/search": {user, "", `{"query":"zqx91"}`, 200, 200},
	"POST /langgraph/store/namespaces":   {user, "", "", 200, 200},

	"POST /mcp": {user, "", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, 200, 200},
}

// A toolProbe is a call of one MCP tool, aimed at what the owner has.
type toolProbe struct {
	arguments string
	// A tool either writes, or gives its owner the secret. strangerFails is true of one that names what only the owner has.
	writes, strangerFails bool
}

var toolProbes = map[string][]toolProbe{
	"remember":      {{`{"content":"x","key":"drink","namespace":"prefs"}`, true, false}},
	"recall":        {{`{"query":"zqx91"}`, false, false}},
	"forget":        {{`{"key":"drink","namespace":"prefs"}`, true, true}, {`{"key":"drink","namespace":"prefs","purge":true}`, true, true}},
	"history":       {{`{}`, false, false}, {`{"conversation_id":"c","message_id":"first"}`, false, true}},
	"briefing":      {{`{"namespace":"prefs"}`, false, false}, {`{"namespace":"prefs","id":"BRIEFING"}`, false, true}},
	"list_tasks":    {{`{"namespace":"prefs"}`, false, false}, {`{"namespace":"prefs","id":"t"}`, false, true}},
	"save_task":     {{`{"namespace":"prefs","id":"t","comment":"x"}`, true, true}, {`{"namespace":"prefs","id":"t","title":"x"}`, true, false}},
	"claim_task":    {{`{"namespace":"prefs","id":"t","actor":"x"}`, true, true}},
	"close_task":    {{`{"namespace":"prefs","id":"t"}`, true, true}},
	"save_messages": {{`{"conversation_id":"c","messages":[{"role":"user","content":"x"}]}`, true, false}},
}
