// Stands in for @types/node.
declare module "*";
declare var process: any, require: any, Buffer: any, __dirname: string;
