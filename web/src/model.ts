export type * from "../../bindings/wasm/js/model";
