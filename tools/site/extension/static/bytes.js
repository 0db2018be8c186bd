// Between bytes and a "file", which is a model of Jupyter's contents API.

export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

export function fileOf(bytes) {
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { type: "file", format: "base64", content };
}

// What a file holds as JSON, or null if it holds something else.
export function jsonIn(file) {
  try {
    return JSON.parse(new TextDecoder().decode(bytesOf(file)));
  } catch {
    return null;
  }
}
