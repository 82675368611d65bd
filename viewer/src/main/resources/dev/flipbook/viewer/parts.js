// Unpacks the parts of the run that the page holds. PageData.java writes them.

const NAMES = [
  "about steps lines spans pieces texts diffs exact real blame origins values spellings",
  "known outdated outdatedUnits states stateLists stateIndex marks",
  "blocks blockNames blockLists blockIndex places placeLists placeIndex files",
].join(" ");

/**
 * A part that was left out is empty.
 * @param {string} prefix Tells the runs of one page apart.
 * @returns {Promise<Record<string, Uint8Array>>}
 */
export async function loadParts(prefix) {
  const parts = NAMES.split(" ").map(async (name) => [name, await unpack(prefix + name)]);
  return Object.fromEntries(await Promise.all(parts));
}

/** @param {string} name */
export async function unpack(name) {
  const holder = document.getElementById(`data-${name}`);
  if (!holder) return new Uint8Array(0);
  const bytes = fromBase64(holder.textContent ?? "");
  holder.remove();
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function fromBase64(text) {
  const builtIn = Reflect.get(Uint8Array, "fromBase64");
  if (builtIn) return builtIn(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes A JSON value on each line. */
export const parseJsonLines = (bytes) =>
  JSON.parse(`[${new TextDecoder().decode(bytes).trimEnd().replaceAll("\n", ",")}]`);
