// A photo is made smaller before it is sent, since a proxy may take no more than 1 MB.

const MOST_BYTES = 950_000;
const LONGEST_SIDE = 2000;

/** If Safari is told these, it converts what it keeps as HEIC. */
export const TYPES = "image/jpeg,image/png,image/webp,image/gif";

async function decoded(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

function encoded(image, side, type) {
  const scale = Math.min(1, side / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((each) => Math.ceil(each * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  if (type === "image/jpeg") pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, type, 0.88));
}

/** A file that the browser cannot read is left as it is, for the server to say why. */
export async function shrunk(file) {
  const image = file.size > MOST_BYTES && (await decoded(file));
  if (!image) return file;
  // A drawing loses nothing unless it has to.
  let small = file.type === "image/png" ? await encoded(image, LONGEST_SIDE, file.type) : file;
  for (let side = LONGEST_SIDE; small?.size > MOST_BYTES; side *= 0.8) small = await encoded(image, side, "image/jpeg");
  return small ?? file;
}
