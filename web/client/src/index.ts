export { HansardError, type ErrorCode } from "./error.js";
export { Hansard } from "./hansard.js";
export type { Listing, Page } from "./http/listing.js";
export type { HansardOptions } from "./http/transport.js";
export type * from "./types.js";
