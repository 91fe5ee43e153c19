// What the JavaScript driver takes from Node.js, whose own declarations not every package of it has.
declare module "fs" {
  function readFileSync(path: string, encoding: "utf8"): string;
  function existsSync(path: string): boolean;
  function statSync(path: string): { isFile(): boolean };
  function openSync(path: string, flags: string): number;
  function closeSync(descriptor: number): void;
  function readSync(descriptor: number, into: Uint8Array, offset: number, length: number, position: null): number;
  function writeFileSync(descriptor: number, bytes: Uint8Array | string): void;
}
declare module "module" {
  function createRequire(path: string): (name: string) => unknown;
  class Module {
    constructor(path: string);
    _compile(source: string, path: string): void;
    exports: any;
  }
}
declare module "util" {
  const types: { isProxy(value: unknown): boolean };
}
declare module "url" {
  function fileURLToPath(url: URL): string;
  function pathToFileURL(path: string): { href: string };
}
declare class URL {
  constructor(address: string, base: string);
}
declare module "path" {
  function basename(path: string): string;
  function dirname(path: string): string;
  function resolve(...parts: string[]): string;
}
declare module "vm" {
  function compileFunction(source: string, parameters?: string[], options?: { filename: string }): Function;
  class Module {
    identifier: string;
    namespace: any;
    link(linker: (specifier: string, importer: Module) => Promise<Module>): Promise<void>;
    evaluate(): Promise<void>;
  }
  interface ModuleOptions {
    identifier: string;
    initializeImportMeta?(meta: object): void;
    importModuleDynamically?(specifier: string): unknown;
  }
  class SourceTextModule extends Module {
    constructor(source: string, options: ModuleOptions);
  }
  class SyntheticModule extends Module {
    constructor(names: string[], evaluate: () => void);
    setExport(name: string, value: unknown): void;
  }
}
declare const __filename: string;
declare const require: { (name: string): unknown; cache: Record<string, unknown> };
declare const console: { log(text: string): void; error(text: string): void };
interface Bytes extends Uint8Array {
  toString(encoding?: string, from?: number, to?: number): string;
  readBigUInt64LE(offset: number): bigint;
  writeBigUInt64LE(value: bigint, offset: number): number;
  write(text: string, offset: number): number;
}
declare const Buffer: { alloc(bytes: number): Bytes; byteLength(text: string): number };
declare const module: { exports: unknown };
declare const process: {
  argv: string[];
  execPath: string;
  pid: number;
  stdout: { write(text: string): boolean };
  versions: { node: string };
  hrtime: { bigint(): bigint };
  cpuUsage(since?: object): { user: number; system: number };
  removeAllListeners(event: string): void;
  exit(code?: number): never;
};
