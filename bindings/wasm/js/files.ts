// The two files that a program is made of: the module and the network.

export interface Files {
  module: URL;
  /** Packed with gzip. Its name does not say so, or some servers would unpack it on the way. */
  network: URL;
}

export interface Contents {
  module: WebAssembly.Module;
  network: Uint8Array;
}

export async function load(files: Files, read: (url: URL) => Promise<BufferSource>): Promise<Contents> {
  const module = await WebAssembly.compile(await read(files.module));
  // The standalone module has the network inside it.
  const packed = WebAssembly.Module.customSections(module, "network")[0] ?? (await read(files.network));
  const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  const network = await unpacked.arrayBuffer().catch(() => {
    throw new Error(`${files.network.href} is damaged, or is not Lucena's network`);
  });
  return { module, network: new Uint8Array(network) };
}

export async function download(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: status ${response.status}`);
  return response.arrayBuffer();
}
