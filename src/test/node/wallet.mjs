// A web wallet on npm's OpenID4VP and SD-JWT libraries, which shares whatever is asked at once. Its citizen is invented.
// Arguments: the libraries' folder, the port. It writes scheme.json, with an authority that OpenSSL has just made.
import { execFileSync } from 'node:child_process';
import { X509Certificate, createHash, createPrivateKey, generateKeyPairSync, randomBytes, sign, webcrypto } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { deflateSync } from 'node:zlib';

globalThis.crypto ??= webcrypto;
const [folder, port] = process.argv.slice(2);
const library = (name) => import(createRequire(folder + '/').resolve(name));
const [{ Openid4vpClient }, { setGlobalConfig }, { SDJwtVcInstance }, { DcqlQuery }, jose] = await Promise.all(
  ['@openid4vc/openid4vp', '@openid4vc/oauth2', '@sd-jwt/sd-jwt-vc', 'dcql', 'jose'].map(library),
);
setGlobalConfig({ allowInsecureUrls: true });

const origin = `http://localhost:${port}`;
const vct = 'urn:eudi:pid:1';
const citizen = {
  given_name: 'Erika',
  family_name: 'Störchlein',
  birthdate: '1964-08-12',
  place_of_birth: { locality: 'Köln', country: 'DE' },
  nationalities: ['DE'],
  email: 'erika@example.org',
  personal_administrative_number: 'T-1234',
  issuing_country: 'DE',
  issuing_authority: 'Invented PID provider',
};

function certify(name, ...more) {
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
  execFileSync('openssl', ['req', '-x509', ...key, '-subj', `/C=DE/CN=Invented ${name}`, '-out', `${name}.crt`, ...more], { stdio: 'pipe' });
  return new X509Certificate(readFileSync(`${name}.crt`));
}

const authority = certify('authority', '-addext', 'keyUsage=critical,keyCertSign');
const issuer = certify('issuer', '-CA', 'authority.crt', '-CAkey', 'authority.key', '-addext', 'basicConstraints=critical,CA:FALSE');
const keyId = execFileSync('openssl', ['x509', '-in', 'issuer.crt', '-noout', '-ext', 'authorityKeyIdentifier']).toString().match(/(\w\w:){19}\w\w/)[0];
const issuedBy = { type: 'aki', values: [Buffer.from(keyId.replaceAll(':', ''), 'hex').toString('base64url')] };
const issuerKey = createPrivateKey(readFileSync('issuer.key'));
const x5c = [issuer.raw.toString('base64')];
const holder = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const now = () => Math.floor(Date.now() / 1000);
const hash = (data) => createHash('sha256').update(typeof data === 'string' ? data : Buffer.from(data)).digest();
const signer = (key) => (data) => sign('sha256', Buffer.from(data), { key, dsaEncoding: 'ieee-p1363' }).toString('base64url');

const sdJwt = new SDJwtVcInstance({
  hasher: hash,
  saltGenerator: () => randomBytes(16).toString('base64url'),
  signer: signer(issuerKey),
  signAlg: 'ES256',
  kbSigner: signer(holder.privateKey),
  kbSignAlg: 'ES256',
});
const pid = await sdJwt.issue(
  {
    iss: origin,
    vct,
    iat: now(),
    exp: now() + 3600,
    cnf: { jwk: holder.publicKey.export({ format: 'jwk' }) },
    status: { status_list: { uri: origin + '/status', idx: 9 } },
    ...citizen,
  },
  { _sd: Object.keys(citizen), _sd_decoy: 3 },
  { header: { x5c } },
);

// Every entry but ours is revoked, so a reader that takes the wrong bit refuses the PID.
const statusList = () =>
  new jose.SignJWT({ sub: origin + '/status', ttl: 60, status_list: { bits: 1, lst: deflateSync(Buffer.from([0xff, 0xfd])).toString('base64url') } })
    .setProtectedHeader({ alg: 'ES256', typ: 'statuslist+jwt', x5c })
    .setIssuedAt()
    .setExpirationTime('1h')
    .sign(issuerKey);

const client = new Openid4vpClient({
  callbacks: {
    hash,
    getX509CertificateMetadata: () => ({ sanDnsNames: [], sanUriNames: [] }),
    async verifyJwt({ x5c: [leaf] }, { compact }) {
      const key = new X509Certificate(Buffer.from(leaf, 'base64')).publicKey;
      await jose.compactVerify(compact, key);
      return { verified: true, signerJwk: key.export({ format: 'jwk' }) };
    },
    async encryptJwe({ publicJwk, alg, enc, apu, apv }, text) {
      const jwe = await new jose.CompactEncrypt(Buffer.from(text))
        .setProtectedHeader({ alg, enc, kid: publicJwk.kid })
        .setKeyManagementParameters({ apu: Buffer.from(apu, 'base64url'), apv: Buffer.from(apv, 'base64url') })
        .encrypt(await jose.importJWK(publicJwk, alg));
      return { jwe, encryptionJwk: publicJwk };
    },
  },
});

const frameOf = (claims) =>
  Object.fromEntries(Object.entries(claims).map(([name, value]) => [name, value?.constructor === Object ? frameOf(value) : true]));

async function present(request, dcql) {
  const query = DcqlQuery.parse(dcql);
  DcqlQuery.validate(query);
  const result = DcqlQuery.query(query, [{ credential_format: 'dc+sd-jwt', vct, claims: citizen, authority: issuedBy, cryptographic_holder_binding: true }]);
  if (!result.can_be_satisfied) throw new Error('the PID does not meet ' + JSON.stringify(dcql));
  const [[id, match]] = Object.entries(result.credential_matches);
  const frame = frameOf(match.valid_credentials[0].claims.valid_claim_sets[0].output);
  const kb = { payload: { iat: now(), aud: request.client_id, nonce: request.nonce } };
  return { [id]: [await sdJwt.present(pid, frame, { kb })] };
}

async function authorize(link) {
  const resolved = await client.resolveOpenId4vpAuthorizationRequest({
    authorizationRequestPayload: client.parseOpenid4vpAuthorizationRequest({ authorizationRequest: link }).params,
    responseMode: { type: 'direct_post' },
  });
  const { authorizationRequestPayload } = resolved;
  const answer = await client.createOpenid4vpAuthorizationResponse({
    authorizationRequestPayload,
    authorizationResponsePayload: { vp_token: await present(authorizationRequestPayload, resolved.dcql.query) },
    jarm: {
      encryption: { nonce: randomBytes(16).toString('base64url') },
      serverMetadata: {
        authorization_signing_alg_values_supported: [],
        authorization_encryption_alg_values_supported: ['ECDH-ES'],
        authorization_encryption_enc_values_supported: ['A128GCM'],
      },
    },
  });
  const { response } = await client.submitOpenid4vpAuthorizationResponse({ authorizationRequestPayload, ...answer });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).redirect_uri;
}

const scheme = {
  id: origin,
  link: origin + '/authorize',
  vct: [vct],
  issuers: [{ id: 'invented', anchors: [authority.toString()], identifier: 'personal_administrative_number' }],
};

createServer(async (request, response) => {
  try {
    if (request.url === '/status') {
      response.writeHead(200, { 'Content-Type': 'application/statuslist+jwt' }).end(await statusList());
    } else {
      response.writeHead(303, { Location: await authorize(origin + request.url) }).end();
    }
  } catch (error) {
    response.writeHead(500).end(`<p role="alert">${error.message.replaceAll('<', '&lt;')}</p>`);
  }
}).listen(port, '127.0.0.1', () => writeFileSync('scheme.json', JSON.stringify(scheme)));
