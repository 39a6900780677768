/** Locks are shared by all tabs. A page that is not served securely has none, and goes on without. */
export async function withLock(
  name: string,
  options: LockOptions,
  work: (isHeld: boolean) => Promise<void>,
): Promise<void> {
  await (isSecureContext
    ? navigator.locks.request(`lucena ${name}`, options, (lock) => work(lock !== null))
    : work(true));
}
