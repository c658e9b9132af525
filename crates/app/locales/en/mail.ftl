mail-title = Mail
mail-off = This server sends no mail. Invitations and access codes are handed over in person.
mail-waiting = { $count ->
    [0] No letters are waiting
    [one] One letter is waiting
    *[other] { $count } letters are waiting
    }
mail-held = Letters held: { $count }. Next attempt: { $when }.
mail-schedule = Reminders that are not due yet are counted here too. A letter is tried for five days, unless its address does not exist.
mail-retry = Try again now
done-mail-retried = Trying again.
mail-with-code = { $reason } The server answered { $code }.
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
serve-mail-in-clear = The mail server's password would cross the network unencrypted. Use smtps://, or add ?tls=required to the URL.
mail-failed-address = That address does not exist.
mail-undelivered = Mail that was not delivered
mail-not-delivered =
    { $count ->
        [one] 1 letter was not delivered
       *[other] { $count } letters were not delivered
    }
mail-still-trying =
    { $count ->
        [one] The mail server has not yet taken 1 letter. It is tried for five days; if it is urgent, tell an administrator.
       *[other] The mail server has not yet taken { $count } letters. They are tried for five days; if it is urgent, tell an administrator.
    }
mail-all-went = No letter has failed.
mail-undelivered-lead = These people did not get their letter. Correct the address and send it again, or tell them some other way.
mail-send-again = Send again
mail-dismiss = Take off the list
