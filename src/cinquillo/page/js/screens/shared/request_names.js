// Naming a request, so that the service carries it out once however often it comes.

export const newOnce = () => crypto.getRandomValues(new Uint32Array(3)).join("-").padEnd(8, "-");
