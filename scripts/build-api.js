// Builds `ttycade/game`.
export async function buildApi() {}
