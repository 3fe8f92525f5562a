package org.ciconia.mock.wallet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;
import org.jspecify.annotations.Nullable;

/**
 * Shows who asks for what, and takes the citizen's choices.
 *
 * @param handle finds the request again
 * @param mistake why the last choices were not sent
 */
public record WalletPage(
        String handle,
        PresentationRequest request,
        String asker,
        Country country,
        List<Citizen> listed,
        WalletFault fault,
        @Nullable Mistake mistake)
        implements Page {
    static final String PATH = TestWallet.PATH + "/present";
    static final String MISTAKE = "mistake";

    private static final Map<String, Attribute> ATTRIBUTES = Map.ofEntries(
            Map.entry(PidClaims.IDENTIFIER, Attribute.IDENTIFIER),
            Map.entry("given_name", Attribute.GIVEN_NAME),
            Map.entry("family_name", Attribute.SURNAME),
            Map.entry("birthdate", Attribute.DATE_OF_BIRTH),
            Map.entry("birth_family_name", Attribute.BIRTH_NAME),
            Map.entry("birth_given_name", Attribute.BIRTH_NAME),
            Map.entry("place_of_birth", Attribute.PLACE_OF_BIRTH),
            Map.entry("nationalities", Attribute.NATIONALITY),
            Map.entry("sex", Attribute.GENDER),
            Map.entry("address", Attribute.ADDRESS),
            Map.entry("email", Attribute.EMAIL),
            Map.entry("phone_number", Attribute.PHONE),
            Map.entry("age_in_years", Attribute.AGE),
            Map.entry("age_equal_or_over", Attribute.AGE));

    public enum Mistake {
        NOBODY,
        TOO_LITTLE
    }

    static String pathOf(String handle, @Nullable Mistake mistake) {
        return PATH + "?request=" + handle + (mistake == null ? "" : "&" + MISTAKE + "=" + mistake);
    }

    @Override
    public String name() {
        return "wallet";
    }

    @Override
    public Optional<String> path() {
        return Optional.of(pathOf(handle, mistake));
    }

    @Override
    public String title(View view) {
        return view.text("wallet.title", view.country(country));
    }

    public String label(View view, ClaimPath claim) {
        String name = claim.steps().get(0);
        return Optional.ofNullable(ATTRIBUTES.get(name))
                .map(view::label)
                .orElseGet(() -> view.text(name.startsWith("issuing_") ? "wallet.issuer" : "wallet.other"));
    }
}
