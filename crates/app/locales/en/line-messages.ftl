message-come-back = Your ticket { $number } is near. Come back to { $branch } now.
message-changed = Your ticket { $number } at { $branch } has changed: come back on { $day } at { $time }. It keeps its place.
message-at-risk = We may not reach your ticket { $number } at { $branch } today. If so, it goes first on the next open day.
message-passed = We called your ticket { $number } and you were away. Come back to { $branch } now: we will call again.
message-lost = We called your ticket { $number } and you were away. To get it back, ask at a counter of { $branch } today.
message-date = { $day } { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
}
message-booked = Appointment at { $branch }, { $date }, { $time }. Code { $code }. { $link }
message-moved = Appointment at { $branch } moved to { $date }, { $time }. Code { $code }. { $link }
message-reminder = Reminder: { $branch }, { $date }, { $time }. Code { $code }. { $link }
message-closed = { $branch } will be closed for your appointment on { $date }. Move it: { $link }
message-cancelled = Your appointment on { $day } at { $time } at { $branch } was cancelled.
message-answer = Ticket { $number } at { $branch }
message-not-done = We did not make that change. This is your ticket { $number } at { $branch }:
message-stopped = We will not write again, and have deleted your number. Any ticket of yours still holds.
message-no-ticket = We found no current ticket for this chat. Open your ticket's WhatsApp link, and send the message as it appears.
message-greeting = My ticket:
message-button-step-out = Step out
message-button-come-back = I am back
message-button-give-up = Give up my ticket
message-test = Test message. Can you read these? á é í ó ú ñ
message-failed-connection = The provider could not be reached.
message-failed-silence = The provider did not answer in time. It may have sent it, so it is not repeated.
message-failed-refused = The provider refused it.
message-failed-busy = The provider is busy or out of order.
message-failed-credentials = The provider did not accept the credentials.
message-failed-payment = The account has a payment problem.
message-failed-undeliverable = It could not be delivered to that number.
message-failed-window-closed = More than 24 hours had passed since the person wrote.
message-failed-branch-cap = The branch reached its daily cap.
message-failed-number-cap = The daily cap was reached for that number, or for those who write with no ticket.
message-failed-late = It was too late to send it.
phone-wrong = Check the number: it must be a mobile, with all its digits.
phone-needs-prefix = Type the number with + and its country's prefix.
phone-abroad = Only this country's numbers are taken here. For another, ask at a counter.
phone-not-offered = This branch sends no SMS.
phone-capped = We cannot send more messages today. Come back at your ticket's time.
phone-by-sms = We will tell you by SMS, at the number that ends in { $end }.
phone-by-whatsapp = We will tell you on WhatsApp. To stop, write STOP.
phone-heading = We tell you when to come back
phone-label = Mobile number
phone-hint = Only for news of this ticket. We delete it when that ends.
phone-booking-hint = For the confirmation and the reminder by SMS. We delete it after the appointment.
phone-ask-sms = Tell me by SMS
phone-ask-whatsapp = Tell me on WhatsApp
phone-slip-whatsapp = News on WhatsApp: scan, and send the message.
phone-staff = Tell by SMS
phone-keep = Done
phone-withdraw = Delete the number
done-phone-kept = The number was saved for ticket { $n }.
done-phone-withdrawn = The number was deleted.
messages-title = SMS and WhatsApp
messages-tab = Notices
messages-channel-sms = SMS
messages-channel-whatsapp = WhatsApp
messages-waiting = Waiting
messages-sent = Sent this month
messages-received = Received this month
messages-failed = Failed this month
messages-delayed =
    { $count ->
        [one] One message will be tried again.
       *[other] { $count } messages will be tried again.
    }
messages-no-prefix = The country's telephone prefix is missing in the settings. Without it, only staff can enter numbers.
messages-test-sms = Send a test SMS
messages-test-whatsapp = Test the credentials
messages-test-chat = WhatsApp does not let us write first. To test the rest, write to this chat: you should get an answer.
messages-open-chat = Open the chat
messages-cap = Daily cap on messages
messages-cap-hint = SMS and WhatsApp together. With 0, this branch does not offer them.
messages-capped = Today's cap on messages was reached: nobody is told any more. You can raise it in the settings.
done-messages-tested = The provider accepted the test.
serve-bad-sms = VENTANILLA_SMS_URL must be an http or https address, and {"{to}"} and {"{text}"} must be in it or in VENTANILLA_SMS_BODY.
serve-bad-variable = The variable { $variable } is missing or not valid.
privacy-phone-hint = Or a mobile number that was given for messages.
message-replaced = News of your ticket now goes to another chat that sent its code. The ticket still holds. To get it here, send the code again.
