export { ChatStore, type Answer, type ChatStoreOptions, type Turn } from "./chat-store.js";
export type { History } from "./history.js";
