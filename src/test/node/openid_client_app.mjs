// A service on npm's openid-client, with a pushed request and private_key_jwt. Arguments: the library's folder, the issuer, the port.
import { webcrypto } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';

globalThis.crypto ??= webcrypto;
const [folder, issuer, port] = process.argv.slice(2);
const client = await import(createRequire(folder + '/').resolve('openid-client'));
const origin = `http://localhost:${port}`;
const pair = await crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, true, ['sign', 'verify']);
const { kty, crv, x, y } = await crypto.subtle.exportKey('jwk', pair.publicKey);
const metadata = {
  client_id: 'openid-client',
  redirect_uris: [origin + '/callback'],
  jwks: { keys: [{ kty, crv, x, y }] },
  token_endpoint_auth_method: 'private_key_jwt',
  id_token_signed_response_alg: 'ES256',
  require_pushed_authorization_requests: true,
};
const config = await client.discovery(new URL(issuer), metadata.client_id, metadata, client.PrivateKeyJwt(pair.privateKey), {
  execute: [client.allowInsecureRequests, client.enableNonRepudiationChecks],
});
const checks = { pkceCodeVerifier: client.randomPKCECodeVerifier(), expectedState: client.randomState(), expectedNonce: client.randomNonce(), maxAge: 60 };

async function begin(response) {
  const url = await client.buildAuthorizationUrlWithPAR(config, {
    redirect_uri: metadata.redirect_uris[0],
    scope: 'openid profile email',
    claims: JSON.stringify({ id_token: { acr: { essential: true, values: ['http://eidas.europa.eu/LoA/substantial'] } } }),
    max_age: '60',
    state: checks.expectedState,
    nonce: checks.expectedNonce,
    code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
    code_challenge_method: 'S256',
  });
  response.writeHead(303, { Location: url.href }).end();
}

async function finish(url, response) {
  const tokens = await client.authorizationCodeGrant(config, url, checks);
  const told = { acr: tokens.claims().acr, ...(await client.fetchUserInfo(config, tokens.access_token, tokens.claims().sub)) };
  response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' });
  response.end(Object.entries(told).map(([name, value]) => `<p data-name="${name}">${value}</p>`).join(''));
}

createServer((request, response) => {
  const url = new URL(request.url, origin);
  (url.pathname === '/callback' ? finish(url, response) : begin(response)).catch((error) => {
    response.writeHead(500).end(`<p role="alert">${error.message} ${error.error_description}</p>`);
  });
}).listen(port, '127.0.0.1', () => writeFileSync('client.json', JSON.stringify(metadata)));
