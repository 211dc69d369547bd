export { Buffer } from "../node_modules/buffer/index.js";
