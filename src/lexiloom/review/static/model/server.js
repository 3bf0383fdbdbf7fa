// Calling the server.

/** The server did not answer, as opposed to answering no. */
export class Unreachable extends Error {}

export async function request(name, parameters = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(parameters) };
  let response, body;
  try {
    response = await fetch(`api/${name}`, options);
    body = await response.arrayBuffer();
  } catch {
    throw new Unreachable("the server does not answer");
  }
  if (response.ok) return { headers: response.headers, body };
  const isExplained = response.headers.get("Content-Type") === "application/json";
  throw new Error(isExplained ? parse(body).error : "the server failed; its terminal says why");
}

export async function call(name, parameters) {
  return parse((await request(name, parameters)).body);
}

const parse = (body) => JSON.parse(new TextDecoder().decode(body));
