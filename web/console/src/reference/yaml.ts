// Loaded only for the reference. Naming the one export lets the bundler drop the others.
export { parse } from "yaml";
