package org.ciconia.wallet.inspect;

import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.credential.Jws;
import org.ciconia.wallet.credential.Pid;
import org.ciconia.wallet.credential.Presentation;
import org.ciconia.wallet.response.Check;
import org.ciconia.wallet.response.Diagnosis;

/** Explains an SD-JWT, with those of a login's checks that need neither the request nor the network. */
record PresentationReports(TrustedIssuers trusted, Clock clock) {
    /** @throws Refusal if it cannot be read */
    WalletReport of(String text) {
        Presentation presentation = Presentation.parse(text, Limits.DEFAULT.messageBytes());
        Jws token = presentation.pid().token();
        Jws binding = presentation.binding();
        Optional<Json> disclosed = disclosedIn(presentation);
        List<TestReport.Check> checks =
                Diagnosis.ofPresentation(text, trusted.issuers(), clock, Limits.DEFAULT).checks().stream()
                        .map(row -> withScheme(row, presentation.pid(), disclosed))
                        .toList();
        boolean intact = pass(checks, Check.SIGNATURE, Check.DISCLOSURES)
                && (binding == null || pass(checks, Check.KEY_BINDING, Check.SD_HASH));
        return new WalletReport.Presented(
                binding == null ? "sd-jwt" : "presentation",
                Signers.nameIn(token),
                intact,
                trusted.issuers().isEmpty()
                        ? null
                        : pass(checks, Check.ISSUER, Check.SIGNATURE, Check.TYPE, Check.COUNTRY),
                token.header().members(),
                disclosed.orElse(token.claims()).members(),
                binding == null ? null : binding.claims().members(),
                checks,
                findingsIn(checks));
    }

    /** A scheme says what is otherwise known only from the request. */
    private TestReport.Check withScheme(TestReport.Check row, Pid pid, Optional<Json> disclosed) {
        String country = trusted.country();
        try {
            if (row.name().equals(Check.TYPE.title()) && !trusted.vcts().isEmpty()) {
                pid.requireType(trusted.vcts());
                return TestReport.Check.passed(
                        row.name(),
                        "one of the scheme's",
                        pid.token().claims().text("vct").orElse(""));
            }
            if (row.name().equals(Check.COUNTRY.title()) && country != null && disclosed.isPresent()) {
                Pid.requireIssuedIn(country, disclosed.get());
                return TestReport.Check.passed(row.name(), "the scheme's", country);
            }
            return row;
        } catch (Refusal refusal) {
            return TestReport.Check.failed(row.name(), refusal);
        }
    }

    private List<Finding> findingsIn(List<TestReport.Check> checks) {
        Stream<Finding> unchecked = trusted.issuers().isEmpty()
                ? Stream.of(
                        Finding.warning("pid-issuer-unchecked", "No anchor was given, so anyone may have issued it."))
                : Stream.empty();
        Stream<Finding> failed = checks.stream()
                .filter(TestReport.Check::hasFailed)
                .map(row -> Finding.error(
                        Objects.requireNonNull(row.code()),
                        row.name() + ": expected " + row.expected() + ", got " + row.actual() + "."));
        return Stream.concat(failed, unchecked).toList();
    }

    private static boolean pass(List<TestReport.Check> rows, Check... checks) {
        List<String> titles = Stream.of(checks).map(Check::title).toList();
        return rows.stream().noneMatch(row -> row.hasFailed() && titles.contains(row.name()));
    }

    private static Optional<Json> disclosedIn(Presentation presentation) {
        try {
            return Optional.of(presentation.disclosures().appliedTo(presentation.pid()));
        } catch (Refusal refusal) {
            return Optional.empty();
        }
    }
}
