// Hooks that talk to the server.
import { allSaved } from "../model/outbox.js";
import { call, Unreachable } from "../model/server.js";
import { state, whileLoading } from "../model/state.js";
import { useEffect, useRef, useState } from "./html.js";

const RETRY_AFTER = 1000; // ms
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Give the answer to a call as `{value, error, isLoading, again}`. Nothing is asked while `parameters` is falsy.
 * It is asked again when they change and, if it `isLive`, after every decision, undo and rebuild. The last value stays
 * until the next comes: `isStale` tells that it is for other parameters.
 */
export function useCall(name, parameters, { isLive = true } = {}) {
  const [answer, setAnswer] = useState({});
  const [round, setRound] = useState(0);
  const subject = parameters ? JSON.stringify([name, parameters]) : "";
  const version = isLive && state.overview ? `${state.overview.edition} ${state.overview.termbase.revision}` : "";
  const question = `${subject} ${version} ${round}`;
  const again = () => setRound((last) => last + 1);
  useEffect(() => {
    if (!subject) return setAnswer({});
    let isWanted = true;
    const settle = (outcome) => isWanted && setAnswer({ ...outcome, subject, question });
    whileLoading(
      call(name, parameters).then(
        (value) => settle({ value }),
        (error) => {
          settle({ error: error.message });
          if (error instanceof Unreachable) pause(RETRY_AFTER).then(() => isWanted && again());
        },
      ),
    );
    return () => (isWanted = false);
  }, [question]);
  if (!subject) return { isLoading: false, isStale: false, again };
  const isStale = answer.subject !== subject;
  return {
    value: answer.value,
    error: !isStale && answer.error,
    isLoading: answer.question !== question,
    isStale,
    again,
  };
}

/**
 * Give `{run, isBusy, error, clear}` for what a button does. `run(work)` waits until every decision is saved, and
 * gives what the async function `work` gives, or undefined if that fails or another is still under way.
 */
export function useAction() {
  const [status, setStatus] = useState({});
  const isBusy = useRef(false);
  const attempt = async (work) => {
    isBusy.current = true;
    setStatus({});
    try {
      await allSaved();
      return await work();
    } catch (error) {
      setStatus({ error: error.message });
    } finally {
      isBusy.current = false;
      setStatus((last) => ({ ...last }));
    }
  };
  const run = async (work) => (isBusy.current ? undefined : whileLoading(attempt(work)));
  return { run, isBusy: isBusy.current, error: status.error, clear: () => setStatus({}) };
}

/**
 * Follow the task with an id, which a call gave. Keep the id in the address, and a reload finds the task again.
 * Give null without an id, or else the `Progress` of tasks.py with `cancel` and `isCancelling`.
 * `onEnd` is called with that once the task is "done", "failed" or "cancelled".
 */
export function useTask(id, onEnd = null) {
  const [known, setKnown] = useState({});
  const [cancelled, setCancelled] = useState(null);
  const ending = useRef();
  ending.current = onEnd;
  useEffect(() => {
    if (!id) return;
    let isWanted = true;
    const failed = (error) => ({ status: "failed", error: error.message, warnings: [], steps: [] });
    (async () => {
      while (isWanted) {
        const progress = await call("task", { id }).catch((error) => !(error instanceof Unreachable) && failed(error));
        if (!isWanted) return;
        if (progress) setKnown({ id, ...progress });
        if (progress && progress.status !== "running") return ending.current?.(progress);
        await pause(progress ? 150 : RETRY_AFTER);
      }
    })();
    return () => (isWanted = false);
  }, [id]);
  if (!id) return null;
  const cancel = () => (setCancelled(id), call("cancel_task", { id }).catch(() => setCancelled(null)));
  const progress = known.id === id ? known : { status: "running", step: "", steps: [], warnings: [], seconds: 0 };
  return { ...progress, cancel, isCancelling: cancelled === id };
}
