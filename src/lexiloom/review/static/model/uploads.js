// Sending files. The browser streams each from its disk, and only XMLHttpRequest tells how far it has come.
import { access } from "./access.js";
import { call } from "./server.js";

/** Send `{file, name}`s, and give the id of the upload. If that fails or is cancelled, none of them stays. */
export async function sendFiles(files, { upload = "", signal, onProgress }) {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  const id = await call("begin_upload", { upload, files: files.length, size });
  const names = async () => (await call("uploaded", { upload: id })).map(({ name }) => name);
  const earlier = new Set(upload ? await names() : []);
  let before = 0;
  try {
    for (const { file, name } of files) {
      signal.throwIfAborted();
      await sendFile(file, { upload: id, name }, signal, (sent) => onProgress({ name, size, sent: before + sent }));
      before += file.size;
    }
  } catch (error) {
    await call("remove_uploaded", { upload: id, names: (await names()).filter((name) => !earlier.has(name)) });
    throw error;
  }
  return id;
}

function sendFile(file, parameters, signal, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `api/upload?${new URLSearchParams(parameters)}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("Authorization", `Bearer ${access.secret}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    signal.onabort = () => request.abort();
    request.onloadend = () => {
      const unread = `${parameters.name} could not be read: if another program has it open, close it there`;
      if (request.status === 200) resolve();
      else reject(new Error(request.response?.error ?? unread));
    };
    request.send(file);
  });
}
