package org.ciconia.wallet.party;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x500.X500Name;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PidIssuerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            C = DE, O = "Amt, Köln", organizationIdentifier = NTRDE-1, CN = PID Signer             | true
            subject=C = DE, O = "Amt, K\\C3\\B6ln", organizationIdentifier = NTRDE-1, CN = PID Signer | true
            cn=pid signer,2.5.4.97=NTRDE-1,O=Amt\\, Köln,C=DE                                      | true
            C = DE, O = "Amt, Köln", organizationIdentifier = NTRDE-2, CN = PID Signer             | false
            C = DE, CN = "Amt, Köln", organizationIdentifier = NTRDE-1, O = PID Signer             | false
            C = DE, CN = PID Signer                                                                | false
            """)
    void aSubjectCountsAsPeopleCopyIt(String copied, boolean fits) throws IOException {
        X500Principal subject =
                new X500Principal(new X500Name("C=DE,O=Amt\\, Köln,2.5.4.97=NTRDE-1,CN=PID Signer").getEncoded());

        assertThat(new PidIssuer("a", List.of(), copied, null, null).signsAs(subject))
                .isEqualTo(fits);
        assertThat(new PidIssuer("a", List.of(), null, copied, null).signsStatusAs(subject))
                .isEqualTo(fits);
    }
}
