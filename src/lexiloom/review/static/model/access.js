// The secret that the server requires. `access.py` says how a tab comes by the next server's.
// It is kept in the storage of this port. A cookie would go to every port, and so to other accounts' servers.

const address = new URL(location);
const given = address.searchParams.get("secret");
address.searchParams.delete("secret");
if (given) history.replaceState(null, "", address);

export const access = { secret: given ?? localStorage.getItem("secret") ?? "", key: null, proof: null };

/** Return the secret and the proof of a run of the server. */
export async function credentialsFor(run) {
  const encode = (text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", encode(access.key), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const sign = async (role) => {
    const bytes = new Uint8Array(await crypto.subtle.sign("HMAC", key, encode(`${role} ${location.port} ${run}`)));
    return Array.from(bytes.subarray(0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
  };
  return { secret: await sign("tab"), proof: await sign("server") };
}

export function keep(credentials) {
  Object.assign(access, credentials);
  localStorage.setItem("secret", access.secret);
}
