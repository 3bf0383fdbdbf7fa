// Calling the server.
import { access, credentialsFor, keep } from "./access.js";

const FAULT = "Lexiloom has a fault here. The terminal that started it says which, or else log.txt in its settings";
const NO_SECRET = "this address lacks the secret. Start lexiloom-app again, or open the whole address that was printed";

/** The server did not answer, as opposed to answering no. */
export class Unreachable extends Error {}

/** The server understood, and says that this cannot be done. */
export class Refused extends Error {}

/** The id of this page's project. Null: whichever the server was started with. Empty: none. */
let project = new URLSearchParams(location.search).get("project");

/** Stay with a project, also through a reload and a restart of the server. */
export function keepProject(id) {
  if (id || project) history.replaceState(history.state, "", `?project=${id}${location.hash}`);
  project = id;
}

/** Nothing of the project is sent until whoever has the port has proved to be its server. */
let signedIn = null;

export async function request(name, parameters = {}) {
  let answer;
  try {
    await (signedIn ??= signIn());
    answer = await post(name, parameters, access.secret);
    if (answer.proof !== access.proof) {
      await (signedIn = signIn());
      answer = await post(name, parameters, access.secret);
    }
    if (answer.proof !== access.proof) throw new Unreachable("another program answers in Lexiloom's place");
  } catch (error) {
    signedIn = null;
    throw error;
  }
  if (answer.status === 200) return answer;
  if (answer.status === 400) throw new Refused(parse(answer.body).error);
  const isExplained = answer.headers.get("Content-Type") === "application/json";
  throw new Error(isExplained ? parse(answer.body).error : FAULT);
}

export async function call(name, parameters) {
  return parse((await request(name, parameters)).body);
}

async function signIn() {
  const { proof, headers, body } = await post("sign_in", {}, access.secret);
  if (!access.key) {
    if (!proof) throw new Error(NO_SECRET);
    return keep({ key: parse(body).key, proof });
  }
  if (proof === access.proof) return;
  const next = await credentialsFor(headers.get("Lexiloom-Run"));
  if ((await post("sign_in", {}, next.secret)).proof !== next.proof) {
    throw new Unreachable("another program answers at this address");
  }
  keep(next);
}

async function post(name, parameters, secret) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${encodeURIComponent(secret)}` };
  try {
    const query = project === null || name === "sign_in" ? "" : `?project=${encodeURIComponent(project)}`;
    const response = await fetch(`api/${name}${query}`, { method: "POST", headers, body: JSON.stringify(parameters) });
    const proof = response.headers.get("Lexiloom-Proof");
    return { status: response.status, headers: response.headers, proof, body: await response.arrayBuffer() };
  } catch {
    throw new Unreachable("Lexiloom does not answer");
  }
}

const parse = (body) => JSON.parse(new TextDecoder().decode(body));
