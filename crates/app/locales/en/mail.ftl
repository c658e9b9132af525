mail-title = Mail
mail-off = This server sends no mail. Invitations and access codes are handed over in person.
mail-waiting = { $count ->
    [0] No letters are waiting
    [one] One letter is waiting
    *[other] { $count } letters are waiting
    }
mail-held = Letters held: { $count }. Next attempt: { $when }.
mail-schedule =
    Reminders that are not due yet are counted here too. A letter that cannot be sent is tried again for about a day.
    It is dropped sooner only if its address does not exist.
mail-retry = Try again now
done-mail-retried = Letters being tried again: { $n }.
mail-with-code = { $reason } Its code was { $code }.
mail-failed-wording = The letter could not be written.
mail-failed-connection = The mail server could not be reached.
mail-failed-token = The provider gave no token to sign in to the mail server.
mail-failed-sign-in = The mail server refused the sign-in.
mail-failed-sender = The mail server refused the sender.
mail-failed-recipient = The mail server did not take the recipient.
mail-failed-message = The mail server refused the message.
mail-test = Send a test letter
mail-test-button = Send the test
mail-test-subject = Test letter
mail-test-body = If you can read this, Ventanilla can send mail.
done-mail-tested = The mail server took the test letter. Check that it arrives.
