import assert from 'node:assert/strict';
import fc from 'fast-check';
import { redact, redactorFor } from '../../src/base/redact';

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = 'q7Zp3Lk9Xw2Rt5Vb8Nm4Hc6Jd1Fg0SaYeUi';
const LINE = `MIIE${RANDOM}${RANDOM.slice(0, 25)}`;
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

/** The secret stands between « and ». */
const SECRETS = {
  'api-key': [
    ...[
      'sk-',
      'sk-ant-api03-',
      'sk_live_',
      'ghp_',
      'github_pat_',
      'glpat-',
      'xoxb-',
      'AIza',
      'npm_',
      'hf_',
      'whsec_',
    ].map((prefix) => `Use «${prefix}${RANDOM}» here.`),
    `«AKIA${'IOSFODNN7EXAMPLE'}»`,
    `aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG/${'bPxRfiCYEXAMPLEKEY'}»`,
    `const apiKey = '«${RANDOM}»';`,
    `x-api-key: «${RANDOM}»`,
    `**API key**: \`«${RANDOM}»\``,
    `The API key is «${RANDOM}».`,
    `MAPS_KEY=«${RANDOM}»`,
    'SECRET_KEY = "«django-insecure-a(b$c9!x^2k(0)zz»"',
    'STRIPE_SECRET_KEY_PROD=«abcdefghij»',
    `https://maps.invalid/v1?api_key=«${RANDOM}»&zoom=3`,
    `AccountName=shop;AccountKey=«${RANDOM}==»;EndpointSuffix=x`,
    `https://hooks.slack.com/services/«T0000/B0000/${RANDOM}»`,
    '{"client_secret": "«0a1b2c3d-0a1b-4c3d-8a1b-0a1b2c3d4e5f»"}',
  ],
  'bearer-token': [
    `Authorization: Bearer «${RANDOM}»`,
    'curl -H "Authorization: Basic «YWRtaW46aHVudGVyMg==»"',
    `Send bearer «${RANDOM}».`,
    `«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${RANDOM}»`,
    `token = "«${RANDOM}»"`,
    `//registry.invalid/:_authToken=«${RANDOM}»`,
    `deploy --token «${RANDOM}» --fast`,
    `https://«${RANDOM}»@git.invalid/shop`,
    `Cookie: «session=${RANDOM}»`,
  ],
  password: [
    'password: «hunter2»',
    'password: «swordfish»',
    'DB_PASSWORD=«swordfish»',
    'export PGPASSWORD="«s3cr3t!»"',
    '"password": "«pa\\"ssw0rd»"',
    "const password: string = '«swordfish»';",
    'password := "«swordfish»"',
    "'password' => '«swordfish»',",
    'if (password === "«swordfish»") {',
    "passphrase = '«correct horse battery staple»'",
    "JWT_SECRET = '«super-secret-value»'",
    "process.env.JWT_SECRET || '«dev-fallback»'",
    'os.getenv("DB_PASSWORD", "«hunter22»")',
    '- **Password:** «Tr0ub4dor&3»',
    '| Password | `«hunter22»` |',
    'Log in with password «Hunter2!».',
    'The admin password is "«swordfish»".',
    '<password>«swordfish»</password>',
    '- name: DB_PASSWORD\n  value: «hunter22»',
    'Server=db;Password=«Hunter2»;Port=1',
    'postgres://shop:«p@ssw0rd»@db.invalid:5432/shop',
    'redis://:«swordfish»@cache',
    'curl -s -u admin:«swordfish» localhost',
    'mysql -u root -p«swordfish» shop',
    'tool --password=«swordfish»',
    "CREATE USER shop WITH PASSWORD '«swordfish»';",
    '{\\"password\\":\\"«swordfish»\\"}',
    'password: «123456»',
    'password=«$uper5ecret»',
    "password: '«P@ss(word)1»'",
    "password: '«[abc]123X»'",
    'password: "«My Secret 123»"',
    'password: "«john.doe»"',
    'ADMIN_PASSWORD=«admin»',
    'password=«correct-horse-battery»',
    'password: |\n  «hunter22»',
    '"password":\n  "«swordfish»"',
    '密码：«hunter22»',
    'sql.Open("mysql", "app:«pw»@tcp(db:3306)/app")',
    'app:«p@ss/w0rd»@unix(/run/mysql.sock)/app',
    '${DB_USER}:«swordfish»@tcp(${DB_HOST})/app',
    'dsn: app:«swordfish»@/app',
    'app:«swordfish»@db.invalid:5432/app',
    'jdbc:oracle:thin:scott/«swordfish»@orcl',
    'scott/«swordfish»@//db.invalid:1521/orcl',
    'cx_Oracle.connect("scott/«swordfish»@db.invalid/orcl")',
    'sqlplus -s scott/«swordfish»@orcl',
    'scott/«swordfish»@db.invalid:1521:orcl',
    'variable "db_password" {\n  description = "The default one"\n  type = string\n  default     = "«swordfish»"\n}',
    'DBPassword:\n  Type: String\n  NoEcho: true\n  Default: «hunter22»',
  ],
  'private-key': [
    `key = "«${pem('BEGIN')}\\n${LINE}\\n${pem('END')}»\\n"`,
    `«AGE-SECRET-KEY-1${RANDOM.toUpperCase()}»`,
    `tls.key: «${btoa(`${pem('BEGIN')}\n${LINE}`)}»`,
    `privateKey: '«0x${'4c0883a69102937d'.repeat(4)}»'`,
  ],
  'personal-data': [
    'Mail «jane.doe+shop@example.com».',
    'Call «+44 20 7946 0958».',
    'Call «(555) 010-4477» or',
    '«555-010-4477»',
    'SSN «078-05-1120»',
    'Card «4111 1111 1111 1111»,',
    'IBAN «DE89 3704 0044 0532 0130 00».',
  ],
};

const ORDINARY = [
  'password: string;',
  'fmt.Sprintf("%s:%s@tcp(%s)/%s", user, pass, host, name)',
  'user:password@tcp(localhost:3306)/dbname',
  'uses: actions/checkout@v4',
  'image: library/node:20@sha256:0123/x',
  'jdbc:oracle:thin:@//db.invalid:1521/orcl',
  'variable "db_password" {\n  type = string\n}\nvariable "region" {\n  default = "eu-west-1"\n}',
  'def login(password: str, token: Optional[str] = None):',
  'const password = req.body.password;',
  'password = getPassword()',
  'login(password=password)',
  'self.password = password2',
  '{ password: hashedPassword, token: nextToken }',
  'apiKey: process.env.OPENAI_API_KEY,',
  'API_KEY=${API_KEY}',
  'password: ${{ secrets.DB_PASSWORD }}',
  'API_KEY=<your key>',
  'API_KEY=your-api-key',
  'PASSWORD=$DB_PASSWORD',
  'API_KEY=sk-...',
  'PASSWORD=',
  "const PASSWORD = 'password';",
  "resetPassword: '/reset-password',",
  '"password": "Enter your password",',
  "API_KEY = 'OPENAI_API_KEY'",
  'Password: required',
  "token = 'identifier'",
  'max_tokens: 4096',
  "tokenType: 'Bearer'",
  'Authorization: `Bearer ${token}`',
  'Use Bearer authentication.',
  'Authorization: Bearer YOUR_TOKEN',
  'The password is hashed with argon2id.',
  'Store the token in `src/auth/token2.ts`.',
  'Add a password reset page.',
  'secretKey: Uint8Array',
  'id-token: write',
  "if (pem.startsWith('-----BEGIN PRIVATE KEY-----')) return parse(pem);\nconst next = 1;",
  "pem.replace('-----BEGIN PRIVATE KEY-----', '').replace('-----END PRIVATE KEY-----', '')",
  'class="sk-fading-circle-spinner"',
  'task-1234567890abcdefghij',
  'npm_config_registry_override_for_tests',
  'postgres://user:password@localhost/db',
  'http://localhost:3000/@me',
  'commit 5627c50a9f3b2e1d4c6a8b7e9f7d2e6b1c4e5f60',
  "cacheKey = 'a1b2c3d4e5f6a1b2c3d4e5f6a1b2'",
  'git@github.com:shop/shop.git',
  'react@18.2.0',
  'logo@2x.png',
  '2027-01-02 08:30:00 +0100',
  'version 1.234.567.8901',
  'port 4111111111111112',
  'z.object({ password: z.string().min(8) })',
  'bypass = check2fa',
  'passed: 12345',
  '"registry-auth-token": "^5.0.0",',
  'unlock(lock_token=token))[1]',
  'password *uint16',
  'const apiKey = runOpenAiE2e',
  "saveCredential('test-1')",
  "password: 'auth.passwordLabel'",
  "password: 'At least 8'",
  'password: "${env.PASSWORD}"',
  'review pass `fdfad38b`',
  '`gh-token` は141行の小さなクレートであり',
];

describe('redact', () => {
  for (const [kind, samples] of Object.entries(SECRETS)) {
    it(`replaces each ${kind}, and nothing around it`, () => {
      const redactor = redactorFor([], { personalData: true });
      const results = samples
        .map((sample) => sample.replace(/[«»]/g, ''))
        .map((text) => ({ text: redactor.text(text), kinds: redactor.kindsIn(text) }));
      assert.deepEqual(
        results,
        samples.map((sample) => ({ text: sample.replace(/«.*»/, `[REDACTED:${kind}]`), kinds: [kind] })),
      );
    });
  }

  it('leaves ordinary code and prose alone', () => {
    assert.deepEqual(
      ORDINARY.map((text) => redact(text, { personalData: true })),
      ORDINARY,
    );
  });

  it('keeps personal data unless asked', () => {
    assert.equal(redact('jane@example.com'), 'jane@example.com');
  });

  it('takes a bare word for a value in a configuration file, and for a name in code', () => {
    assert.equal(redact('password = Swordfish\n', { path: 'etc/db.ini' }), 'password = [REDACTED:password]\n');
    assert.equal(redact('password = Swordfish\n', { path: 'src/env.py' }), 'password = Swordfish\n');
  });

  it('trusts no value in a file that exists to hold secrets', () => {
    const text = 'PORT=3000\r\nSALT="sea"\r\n# OLD_DSN=abc\r\nEMPTY=\r\n';
    assert.equal(
      redact(text, { path: 'api/.env.local' }),
      'PORT=3000\r\nSALT=[REDACTED:password]\r\n# OLD_DSN=[REDACTED:password]\r\nEMPTY=\r\n',
    );
    for (const path of ['.env.example', 'src/app.env.ts']) assert.equal(redact(text, { path }), text);
    assert.equal(
      redact('machine a login b password fish', { path: '.netrc' }),
      'machine a login b password [REDACTED:password]',
    );
    assert.equal(redact('db:5432:*:shop:fish\n', { path: '.pgpass' }), 'db:5432:*:shop:[REDACTED:password]\n');
  });

  /** Each secret stands between « and ». */
  function hides(sample: string, path?: string) {
    for (const ending of ['\n', '\r\n']) {
      const text = sample.replaceAll('\n', ending);
      assert.equal(redact(text.replace(/[«»]/g, ''), { path }), text.replace(/«.*?»/g, '[REDACTED:password]'));
    }
  }

  it('knows the other files that hold an environment', () => {
    for (const path of ['.envrc', 'api/.dev.vars', '.dev.vars.staging', '.env-local', '.flaskenv'])
      hides('use flake\nexport SALT=«sea»\nPORT=3000\n', path);
    hides('SALT=sea\n', '.dev.vars.example');
  });

  it('hides every value of a Kubernetes Secret, and none of a ConfigMap', () => {
    const secret = [
      'stringData:',
      '  url: «amqp://queue.invalid/v?k=1»',
      '  hook: "«https://ci.invalid/h/abc»"',
      '  # rotated yearly',
      '  later: ${LATER}',
      '  config: |',
      '    «one line»',
      'data: { a: «YQ==», b: "«Yg==»" }',
      'kind: Secret',
      'metadata:',
      '  name: shop',
    ].join('\n');
    const map = 'kind: ConfigMap\ndata:\n  url: https://shop.invalid\n';
    hides(`${secret}\n---\n${map}`, 'k8s/shop.yaml');
    hides(`1. Apply:\n\n\`\`\`yaml\n${secret}\n\`\`\`\n\n\`\`\`yaml\n${map}\`\`\`\n`);
  });

  it("hides a table's Password column, and no other", () => {
    hides(
      [
        '| User | **Password** | Role |',
        '|---|:-:|---|',
        '| ann | `«swordfish»` | owner |',
        '|| «Tr0ub4dor&3» | clerk1 |',
        '| bob | see the vault | |',
        '| cy | n/a | |',
        '',
        'Name | Secret | Token',
        '--- | --- | ---',
        'db | db-login | gray-100',
      ].join('\n'),
    );
    hides('user,password,role\nann,«swordfish»,owner\n"b,ob","«a,b»",clerk\n'.replace('a,b', 'a,b2'), 'seed/users.csv');
  });

  it('hides a value wherever else the text has it', () => {
    hides('Use «Tr0ub4dor&3», x«Tr0ub4dor»y or «Tr0ub4»…\npassword: «Tr0ub4dor&3»');
    hides('password: «swordfish»\nType «swordfish». Edit src/swordfish.ts and swordfishes.');
  });

  it('does not take a stock password or a plain setting for a secret elsewhere', () => {
    hides('image: postgres\nPOSTGRES_PASSWORD: «postgres»\n', 'compose.yml');
    const redactor = redactorFor([{ path: '.env', text: `MODE=production\nMODEL=gpt-4o-mini\nSALT="${RANDOM}"\n` }]);
    assert.equal(redactor.line(`production gpt-4o-mini ${RANDOM}`), 'production gpt-4o-mini [REDACTED:password]');
  });

  it('keeps the lines of a private key, whole or pasted without its end', () => {
    assert.equal(
      redact(`a\r\n${pem('BEGIN')}\r\n${LINE}\r\nabc=\r\n${pem('END')}\r\nb`),
      'a\r\n[REDACTED:private-key]\r\n\r\n\r\n\r\nb',
    );
    assert.equal(
      redact(`> ${pem('BEGIN')}\n> ${LINE}\n> ${LINE}\n\n2. Edit tax.ts`),
      '> [REDACTED:private-key]\n\n\n\n2. Edit tax.ts',
    );
  });

  it('removes a long value to its end', () => {
    assert.equal(
      redact(`TOKEN=${RANDOM.repeat(300)} a\ntoken: "${RANDOM.repeat(300)}" b`),
      'TOKEN=[REDACTED:bearer-token] a\ntoken: "[REDACTED:bearer-token]" b',
    );
  });

  it('keeps every line number, finds each secret among other lines, and changes nothing a second time', () => {
    const line = fc.constantFrom(
      ...Object.values(SECRETS).flat(),
      ...ORDINARY.filter((text) => !text.includes('BEGIN')),
      '',
    );
    fc.assert(
      fc.property(fc.array(line, { maxLength: 12 }), fc.constantFrom('\n', '\r\n'), (lines, ending) => {
        const plain = lines.map((text) => text.replace(/[«»]/g, ''));
        const once = redact(plain.join(ending), { personalData: true });
        assert.equal(once, plain.map((text) => redact(text, { personalData: true })).join(ending));
        assert.equal(once.split('\n').length, plain.join(ending).split('\n').length);
        assert.equal(redact(once, { personalData: true }), once);
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  // With quadratic time, any one of these would take minutes.
  it('gets through long runs of what starts a secret', () => {
    const starts = [
      'a',
      'sk-',
      'eyJ',
      'token=',
      'password="',
      'key',
      'Bearer ',
      '://a:',
      'curl ',
      'a@',
      '+1 ',
      'A',
      ' ',
      `${pem('BEGIN')}\n`,
      'Cookie: a=',
      'a:',
      'a/',
      '|-|\n| password ',
      'kind: Secret\ndata: {a: ',
      'password" {',
    ];
    for (const start of starts)
      assert.ok(
        redact(`password: ${start.repeat(200_000 / start.length)}`, { personalData: true }).startsWith('password: '),
      );
  });
});
